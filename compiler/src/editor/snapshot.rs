//! The trees of a program together with its model.

use crate::declare::declare;
use crate::diagnostic::Problem;
use crate::import::KnownAssets;
use crate::model::{ClassSource, Model};
use crate::pipeline::Options;
use crate::syntax::Symbols;
use crate::unit::Unit;
use std::sync::Arc;

pub struct Trees {
    /// In the order of their files.
    pub units: Vec<Arc<Unit>>,
    pub symbols: Symbols,
    pub assets: Arc<KnownAssets>,
    pub options: Arc<Options>,
}

impl Trees {
    pub fn index_of(&self, file: usize) -> Option<usize> {
        self.units.binary_search_by_key(&file, |unit| unit.file).ok()
    }
}

pub struct Snapshot {
    trees: Trees,
    /// There is none without a root class.
    model: Option<Model>,
}

impl Snapshot {
    pub fn declare(trees: Trees, problems: &mut Vec<Problem>) -> Snapshot {
        let Trees { units, symbols, assets, options } = &trees;
        let model = declare(units, symbols.clone(), options, Arc::clone(assets), problems);
        Snapshot { trees, model }
    }

    /// For trees that differ from this one's only inside the functions of one file. No declaration changes, so the
    /// model only needs that file's new source.
    pub fn revise(&self, trees: Trees, file: usize) -> Snapshot {
        let mut model = self.model.clone();
        if let (Some(model), Some(index)) = (&mut model, trees.index_of(file)) {
            model.symbols = trees.symbols.clone();
            if let Some(source) = model.sources.iter_mut().flatten().find(|source| source.unit().file == file) {
                *source = Arc::new(ClassSource::new(Arc::clone(&trees.units[index])));
            }
        }
        Snapshot { trees, model }
    }

    pub fn trees(&self) -> &Trees {
        &self.trees
    }

    pub fn model(&self) -> Option<&Model> {
        self.model.as_ref()
    }
}
