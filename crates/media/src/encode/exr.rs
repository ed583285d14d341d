//! OpenEXR.

use super::Rows;
use exr::block::{UncompressedBlock, writer::ChunksWriter};
use exr::meta::attribute::{ChannelDescription, LineOrder, SampleType};
use exr::meta::{BlockDescription, header::Header};
use std::io::{self, Cursor};

/// The channels in the file's order, which is alphabetical, each with its place in a pixel.
const CHANNELS: [(&str, usize); 4] = [("A", 3), ("B", 2), ("G", 1), ("R", 0)];

/// Encodes the next picture of `rows` as an EXR file of 32-bit RGBA, with no loss.
pub fn exr(size: [u32; 2], rows: &mut dyn Rows) -> io::Result<Vec<u8>> {
    let channel = |(name, _)| ChannelDescription::named(name, SampleType::F32);
    let (size, channels) = ((size[0] as usize, size[1] as usize), CHANNELS.map(channel));
    let mut header = Header::new("picture".into(), size, channels.into_iter().collect())
        .with_encoding(
            exr::compression::Compression::ZIP16,
            BlockDescription::ScanLines,
            LineOrder::Increasing,
        );
    // Compositors look for colours in the layer that has no name.
    header.own_attributes.layer_name = None;

    let (mut file, mut stop) = (Cursor::new(Vec::new()), None);
    let written = exr::block::write(&mut file, vec![header].into(), true, |meta, writer| {
        let blocks = meta.enumerate_ordered_header_block_indices().map_while(|(place, index)| {
            let data = block(rows, index.pixel_size.height());
            let data = data.map_err(|error| stop = Some(error)).ok()?;
            Some((place, UncompressedBlock { index, data }))
        });
        writer.on_progress(drop).compress_all_blocks_parallel(&meta, blocks)
    });
    stop.map_or(written.map_err(io::Error::other), Err)?;
    Ok(file.into_inner())
}

fn block(rows: &mut dyn Rows, height: usize) -> io::Result<Vec<u8>> {
    let mut numbers = Vec::new();
    for _ in 0..height {
        let row = rows.next_row()?;
        for (_, place) in CHANNELS {
            numbers.extend(row.iter().map(|pixel| pixel[place].to_ne_bytes()));
        }
    }
    Ok(numbers.into_flattened())
}
