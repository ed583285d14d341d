//! The segments of JPEG files.

use image::metadata::Orientation;
use image::{ImageDecoder, codecs::jpeg::JpegDecoder};
use std::io::Cursor;

const START_OF_SCAN: u8 = 0xda;
const END: u8 = 0xd9;

/// Whether the picture's data has no end. The decoder would paint the rest grey and say nothing.
pub(crate) fn is_cut_short(file: &[u8]) -> bool {
    let mut rest = file.get(2..).unwrap_or_default();
    // The segments before it are stepped over, since a thumbnail has an end of its own.
    while let [0xff, marker @ 0..=0xfe, high, low, ..] = *rest {
        if marker == START_OF_SCAN {
            return !rest.windows(2).rev().any(|pair| pair == [0xff, END]);
        }
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    false
}

/// The file without its comments, thumbnails, profile, place and other metadata, but for which way
/// up it is. `None` if it is not a sound JPEG file.
pub fn without_metadata(file: &[u8]) -> Option<Vec<u8>> {
    let (start, mut rest) = file.split_at_checked(2).filter(|(start, _)| *start == [0xff, 0xd8])?;
    let mut bare = start.to_vec();
    let orientation = JpegDecoder::new(Cursor::new(file)).ok()?.orientation().ok()?;
    if orientation != Orientation::NoTransforms {
        // An Exif segment whose only entry is the orientation.
        bare.extend(b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0");
        bare.extend([orientation.to_exif(), 0, 0, 0, 0, 0, 0]);
    }
    loop {
        let (marker, mut length) = match *rest {
            [0xff, END, ..] => return Some([bare, vec![0xff, END]].concat()),
            [0xff, 0xff, ..] => (None, 1),
            [0xff, marker, high, low, ..] => {
                (Some(marker), 2 + usize::from(u16::from_be_bytes([high, low])))
            }
            _ => return None,
        };
        if marker == Some(START_OF_SCAN) {
            // The picture's data runs up to the next marker that is not a restart.
            let is_marker = |pair: &[u8]| pair[0] == 0xff && !matches!(pair[1], 0 | 0xd0..=0xd7);
            length += rest.get(length..)?.windows(2).position(is_marker)?;
        }
        let (segment, after) = rest.split_at_checked(length)?;
        // Of the applications' segments only Adobe's, 0xee, changes the pixels.
        if !matches!(marker, None | Some(0xe0..=0xed | 0xef | 0xfe)) {
            bare.extend(segment);
        }
        rest = after;
    }
}
