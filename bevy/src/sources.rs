//! Compiles a project whose files are in one of Bevy's asset sources.

use crate::loader::{Build, ScriptLoader};
use bevy_asset::io::{AssetReaderError, ErasedAssetReader};
use bevy_asset::{AssetPath, LoadContext};
use futures_lite::StreamExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use usc_driver::layout::{MANIFEST, is_hidden};
use usc_driver::{Driver, Failure, MemoryFileSystem, Session};
use usc_runtime::Registry;

/// `bytes` are those of the asset's own file. Each other file is read through the context, so a change to it reloads.
pub async fn compile(loader: &ScriptLoader, bytes: Vec<u8>, context: &mut LoadContext<'_>) -> Result<Build, String> {
    let asset = context.path().clone();
    let path = asset.path();
    let mut files = MemoryFileSystem::default().with(path, bytes);
    if path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(MANIFEST)) {
        let source = loader.server.get_source(asset.source()).map_err(|error| error.to_string())?;
        let others = files_under(source.reader(), path.parent().unwrap_or(Path::new(""))).await;
        for file in others.map_err(|error| error.to_string())?.into_iter().filter(|file| file != path) {
            let read = context.read_asset_bytes(AssetPath::from_path(&file).with_source(asset.source().clone_owned()));
            files = files.with(&file, read.await.map_err(|error| error.to_string())?);
        }
    }
    build(files, path, &loader.registry)
}

async fn files_under(reader: &dyn ErasedAssetReader, root: &Path) -> Result<Vec<PathBuf>, AssetReaderError> {
    let mut files = Vec::new();
    let mut folders = vec![root.to_owned()];
    while let Some(folder) = folders.pop() {
        let mut entries = reader.read_directory(&folder).await?;
        while let Some(entry) = entries.next().await {
            if is_hidden(&entry) {
                continue;
            }
            if reader.is_directory(&entry).await? { folders.push(entry) } else { files.push(entry) }
        }
    }
    Ok(files)
}

fn build(files: MemoryFileSystem, path: &Path, registry: &Registry) -> Result<Build, String> {
    let driver = Driver::new(Arc::new(files), registry);
    let mut diagnostics = Vec::new();
    let program = driver.open(&[path.to_owned()], &[]).and_then(|project| project.compile(&mut diagnostics));
    let report = String::from_iter(diagnostics.iter().map(|diagnostic| diagnostic.render(false)));
    match program.and_then(|program| Session::new(program, &[])) {
        Ok(session) => {
            if !report.is_empty() {
                tracing::warn!("{}", report.trim_end());
            }
            Ok(Build { program: session.program().clone(), settings: session.settings().clone() })
        }
        Err(Failure::Reported) => Err(report.trim_end().to_owned()),
        Err(failure) => Err(failure.to_string()),
    }
}
