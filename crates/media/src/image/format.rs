//! Tells an image's format from its first bytes, since files are often misnamed.

use super::Error;

/// The formats that are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Png,
    Jpeg,
    WebP,
    Tga,
    Bmp,
    Hdr,
    Exr,
}

/// Formats that are refused by name: where each has its mark, the mark, and the name.
const REFUSED: &[(usize, &[u8], &str)] = &[
    (0, b"DDS ", "DDS"),
    (0, b"\xabKTX 20", "KTX2 (Basis Universal)"),
    (0, b"\xabKTX 11", "KTX"),
    (0, b"sB\x13\0", "Basis Universal"),
    (0, b"\x13\xab\xa1\x5c", "ASTC"),
    (0, b"PVR\x03", "PVR"),
    (4, b"ftypavi", "AVIF"),
    (4, b"ftyphei", "HEIC"),
    (4, b"ftypmif1", "HEIF"),
    (0, b"\xff\x0a", "JPEG XL"),
    (4, b"JXL ", "JPEG XL"),
    (4, b"jP  ", "JPEG 2000"),
    (0, b"\xff\x4f\xff\x51", "JPEG 2000"),
    (0, b"II*\0", "TIFF"),
    (0, b"MM\0*", "TIFF"),
    (0, b"8BPS", "Photoshop (PSD)"),
    (0, b"GIF8", "GIF"),
    (0, b"qoif", "QOI"),
];

impl Format {
    pub(super) fn of(bytes: &[u8]) -> Result<Self, Error> {
        let has = |at: usize, mark: &[u8]| bytes.get(at..at + mark.len()) == Some(mark);
        if let Some((.., name)) = REFUSED.iter().find(|(at, mark, _)| has(*at, mark)) {
            return Err(Error::Unsupported(format!("the {name} format")));
        }
        Ok(match bytes {
            [] => return Err(Error::Damaged("the file is empty".into())),
            _ if has(0, crate::LFS_MARK) => return Err(Error::Damaged(crate::LFS_ADVICE.into())),
            _ if has(0, b"\x89PNG") => Self::Png,
            _ if has(0, b"\xff\xd8\xff") => Self::Jpeg,
            _ if has(0, b"RIFF") && has(8, b"WEBP") => Self::WebP,
            _ if has(0, b"BM") => Self::Bmp,
            _ if has(0, b"#?") => Self::Hdr,
            _ if has(0, b"\x76\x2f\x31\x01") => Self::Exr,
            // TGA has no mark. These are its palette flag, its type and its bits for each pixel.
            [_, 0 | 1, 1..=3 | 9..=11, ..]
                if matches!(bytes.get(16), Some(8 | 15 | 16 | 24 | 32)) =>
            {
                Self::Tga
            }
            _ => return Err(Error::Format),
        })
    }

    /// The size in the header, for the formats whose decoders refuse a huge one in their own words.
    pub(super) fn declared_size(self, bytes: &[u8]) -> Option<[u32; 2]> {
        const OLDEST_BMP_HEADER: u32 = 12;
        let word = |at: usize| bytes.get(at..)?.first_chunk::<4>().copied();
        match self {
            Self::Png if word(12)? == *b"IHDR" => {
                Some([word(16)?, word(20)?].map(u32::from_be_bytes))
            }
            Self::Bmp if u32::from_le_bytes(word(14)?) > OLDEST_BMP_HEADER => {
                Some([word(18)?, word(22)?].map(|side| i32::from_le_bytes(side).unsigned_abs()))
            }
            Self::Hdr => {
                let mut lines = bytes.split(|&byte| byte == b'\n');
                lines.find(|line| line.is_empty())?;
                let mut words = str::from_utf8(lines.next()?).ok()?.split_whitespace();
                let [height, width] = [(); 2].map(|()| words.nth(1)?.parse().ok());
                Some([width?, height?])
            }
            _ => None,
        }
    }
}
