//! Replays that leave the browser as downloads, and come back through its file chooser.

use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use eframe::egui::Context;
use gridgame_lab::Error;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, File, HtmlAnchorElement, HtmlInputElement, Url};

use super::storage::LocalStorage;
use super::{element, thrown};

/// The largest replay that is opened, in mebibytes. It is held in memory several times over.
const LARGEST_FILE: u32 = 64;

/// Where in the storage a chosen file can now be read.
pub type Opened = Result<PathBuf, Error>;

pub fn download(path: &Path) -> Result<(), Error> {
    let link = element("replay")?;
    aim(&link, path)?;
    link.click();
    Ok(())
}

/// Makes `link` download a stored file.
pub fn aim(link: &HtmlAnchorElement, path: &Path) -> Result<(), Error> {
    let bytes = LocalStorage.read(path).map_err(|error| Error::in_file(path, error))?;
    let blob = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(&bytes[..])));
    _ = Url::revoke_object_url(&link.href());
    link.set_href(&blob.and_then(|blob| Url::create_object_url_with_blob(&blob)).map_err(thrown)?);
    // Without the prefix, a copy in the folder of recordings is never pruned.
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    link.set_download(name.trim_start_matches("auto-"));
    Ok(())
}

pub fn pick_file() -> Result<(), Error> {
    element::<HtmlInputElement>("chooser").map(|chooser| chooser.click())
}

/// Sends each file that the player picks, and asks for a frame.
pub fn listen(sender: Sender<Opened>, context: Context) -> Result<(), Error> {
    let chooser: HtmlInputElement = element("chooser")?;
    let source = chooser.clone();
    let take = Closure::<dyn Fn()>::new(move || {
        let Some(file) = source.files().and_then(|files| files.get(0)) else { return };
        // Otherwise the same file could not be picked twice.
        source.set_value("");
        let (sender, context) = (sender.clone(), context.clone());
        spawn_local(async move {
            _ = sender.send(open(&file).await.map_err(|error| error.within(file.name())));
            context.request_repaint();
        });
    });
    chooser.set_onchange(Some(take.into_js_value().unchecked_ref()));
    Ok(())
}

async fn open(file: &File) -> Opened {
    if file.size() > f64::from(LARGEST_FILE << 20) {
        return Err(Error::unusable(format_args!(
            "it is larger than the limit of {LARGEST_FILE} MiB"
        )));
    }
    let bytes = JsFuture::from(file.array_buffer()).await.map_err(thrown)?;
    let path = PathBuf::from(file.name());
    LocalStorage.lend(&path, Uint8Array::new(&bytes).to_vec());
    Ok(path)
}
