//! MP4, which ffmpeg makes from the GIF. The palette loses less than the video's own encoding does.

use std::fs;
use std::io::ErrorKind;
use std::process::{Command, Stdio};

use othello_core::text::printable;
use othello_core::{Error, Result};
use othello_system::signals;

use crate::scene::Frame;

/// What every video player accepts: even dimensions, the usual pixel format and a constant frame rate.
const FILTERS: &str =
    "scale=ceil(iw/2)*2:ceil(ih/2)*2:out_color_matrix=bt709,format=yuv420p,fps=25";

pub fn mp4(frames: &[Frame], width: u32) -> Result<Vec<u8>> {
    let gif = super::gif(frames, width)?;
    // Ctrl-C ends ffmpeg at once. This program first removes the temporary folder.
    signals::deferring(|| encode(&gif))
}

fn encode(gif: &[u8]) -> Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    let (input, output) = (folder.path().join("game.gif"), folder.path().join("game.mp4"));
    fs::write(&input, gif)?;
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(["-loglevel", "error", "-i"]).arg(&input).args(["-vf", FILTERS]);
    ffmpeg
        .args(["-preset", "veryfast", "-colorspace", "bt709", "-movflags", "+faststart"])
        .arg(&output);
    let run = ffmpeg.stdin(Stdio::null()).output().map_err(|cause| match cause.kind() {
        ErrorKind::NotFound => {
            Error::new("MP4 needs ffmpeg, which is not on the PATH: install it, or make a GIF")
        }
        _ => Error::new(format!("cannot run ffmpeg: {cause}")),
    })?;
    if !run.status.success() {
        let said = printable(String::from_utf8_lossy(&run.stderr).trim(), 500);
        return Err(Error::new(format!("ffmpeg failed ({}): {said}", run.status)));
    }
    fs::read(output).map_err(|cause| Error::new(format!("ffmpeg wrote no video: {cause}")))
}
