//! An app with no window, whose assets are in memory and can be changed as a file watcher would see it.

use async_channel::Sender;
use bevy_app::{App, TaskPoolPlugin};
use bevy_asset::io::memory::{Dir, MemoryAssetReader};
use bevy_asset::io::{AssetSourceBuilder, AssetSourceEvent, AssetSourceId, AssetWatcher};
use bevy_asset::{AssetApp, AssetPlugin};
use std::path::Path;
use std::sync::mpsc;

pub struct Files {
    root: Dir,
    changes: Sender<AssetSourceEvent>,
}

struct Watcher;

impl AssetWatcher for Watcher {}

pub fn app_with(files: &[(&str, &[u8])]) -> (App, Files) {
    let root = Dir::default();
    for (path, bytes) in files {
        root.insert_asset(Path::new(path), bytes.to_vec());
    }
    let reader = MemoryAssetReader { root: root.clone() };
    let (sender, receiver) = mpsc::channel();
    let source = AssetSourceBuilder::new(move || Box::new(reader.clone())).with_watcher(move |changes| {
        sender.send(changes).unwrap();
        Some(Box::new(Watcher))
    });
    let mut app = App::new();
    app.register_asset_source(AssetSourceId::Default, source);
    app.add_plugins((
        TaskPoolPlugin::default(),
        AssetPlugin { watch_for_changes_override: Some(true), ..Default::default() },
    ));
    (app, Files { root, changes: receiver.recv().unwrap() })
}

impl Files {
    pub fn change(&self, path: &str, text: &str) {
        self.root.insert_asset_text(Path::new(path), text);
        self.changes.try_send(AssetSourceEvent::ModifiedAsset(path.into())).unwrap();
    }
}
