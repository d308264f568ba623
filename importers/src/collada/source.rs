//! A `<source>`: an array as its accessor shows it.

use super::document::Document;
use super::fault::{Fault, Result};
use super::numbers::count;
use super::xml::Element;
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::rc::Rc;

enum Array<'a> {
    Numbers(Vec<f32>),
    Names(Vec<&'a str>),
}

impl Array<'_> {
    fn len(&self) -> usize {
        match self {
            Array::Numbers(numbers) => numbers.len(),
            Array::Names(names) => names.len(),
        }
    }
}

pub struct Source<'a> {
    pub element: Element<'a>,
    /// Its rows. All the columns of each are within the array.
    pub count: usize,
    /// Whether its names are ids, and not sids.
    pub has_ids: bool,
    array: Rc<Array<'a>>,
    offset: usize,
    stride: usize,
    /// The places in a row that are read.
    columns: Vec<usize>,
}

impl<'a> Source<'a> {
    fn places(&self) -> impl Iterator<Item = usize> {
        (0..self.count)
            .flat_map(move |row| self.columns.iter().map(move |column| self.offset + row * self.stride + column))
    }

    fn lacks(&self, what: &str) -> Fault {
        self.element.fault(format!("this <source> must hold {what}"))
    }

    fn array_of_numbers(&self) -> Result<&[f32]> {
        if let Array::Numbers(numbers) = &*self.array { Ok(numbers) } else { Err(self.lacks("numbers")) }
    }

    /// Adds some rows, each as long as `blank`. That stands in for missing numbers, and for a row that it lacks.
    pub fn gather(&self, rows: impl Iterator<Item = usize>, blank: &[f32], out: &mut Vec<f32>) -> Result<()> {
        let numbers = self.array_of_numbers()?;
        let columns = &self.columns[..self.columns.len().min(blank.len())];
        for row in rows {
            let given = if row < self.count { columns } else { &[] };
            out.extend(given.iter().map(|column| numbers[self.offset + row * self.stride + column]));
            out.extend(&blank[given.len()..]);
        }
        Ok(())
    }

    /// All its rows, one after another.
    pub fn numbers(&self, document: &Document<'a>) -> Result<Vec<f32>> {
        document.spend(self.element, self.count * self.columns.len() * size_of::<f32>())?;
        self.array_of_numbers().map(|numbers| self.places().map(|place| numbers[place]).collect())
    }

    pub fn names(&self, document: &Document<'a>) -> Result<Vec<&'a str>> {
        let Array::Names(names) = &*self.array else { return Err(self.lacks("names")) };
        let names = Vec::from_iter(self.places().map(|place| names[place]));
        document.spend(self.element, names.iter().map(|name| name.len() + size_of::<&str>()).sum())?;
        Ok(names)
    }
}

/// Reads each source and each array once, when it is first used.
#[derive(Default)]
pub struct Sources<'a> {
    sources: FxHashMap<usize, Rc<Source<'a>>>,
    arrays: FxHashMap<usize, Rc<Array<'a>>>,
}

impl<'a> Sources<'a> {
    pub fn of_input(&mut self, document: &Document<'a>, input: Element<'a>) -> Result<Rc<Source<'a>>> {
        let element = document.follow(input, "source", "source")?;
        if let Some(source) = self.sources.get(&element.index) {
            return Ok(Rc::clone(source));
        }
        let source = Rc::new(self.read(document, element)?);
        self.sources.insert(element.index, Rc::clone(&source));
        Ok(source)
    }

    /// The source of the input that has this semantic, among those of `owner`.
    pub fn optional(
        &mut self,
        document: &Document<'a>,
        owner: Element<'a>,
        semantic: &str,
    ) -> Result<Option<Rc<Source<'a>>>> {
        input(owner, semantic).ok().map(|input| self.of_input(document, input)).transpose()
    }

    pub fn require(&mut self, document: &Document<'a>, owner: Element<'a>, semantic: &str) -> Result<Rc<Source<'a>>> {
        self.of_input(document, input(owner, semantic)?)
    }

    fn read(&mut self, document: &Document<'a>, element: Element<'a>) -> Result<Source<'a>> {
        let accessor = element.find("accessor").ok_or_else(|| element.fault("this <source> has no <accessor>"))?;
        let list = document.follow(accessor, "source", "array")?;
        let array = self.array(document, list)?;
        let offset = count(accessor, "offset")?.unwrap_or(0);
        let stride = count(accessor, "stride")?.unwrap_or(1).max(1);
        if stride == 1 && accessor.all("param").count() > 1 {
            return Err(accessor.fault("this accessor has several parameters, so it needs a `stride` above 1"));
        }
        let length = array.len().saturating_sub(offset);
        let columns = columns(accessor, stride, length);
        let available =
            columns.last().and_then(|last| length.checked_sub(last.end)).map_or(0, |rest| rest / stride + 1);
        let declared = count(accessor, "count")?.unwrap_or(available);
        if declared > available {
            document
                .warn(accessor.fault(format!("this accessor counts {declared} rows, and its array has {available}")));
        }
        let count = declared.min(available);
        let columns = Vec::from_iter(columns.into_iter().flatten().filter(|_| count > 0));
        document.spend(accessor, length.min(stride) * size_of::<usize>())?;
        Ok(Source { element, count, has_ids: list.tag() == "IDREF_array", array, offset, stride, columns })
    }

    fn array(&mut self, document: &Document<'a>, list: Element<'a>) -> Result<Rc<Array<'a>>> {
        if let Some(array) = self.arrays.get(&list.index) {
            return Ok(Rc::clone(array));
        }
        let array = Rc::new(match list.tag() {
            "float_array" | "int_array" => Array::Numbers(document.floats(list)?),
            _ => Array::Names(list.text().split_ascii_whitespace().collect()),
        });
        if let Some(declared) = count(list, "count")?.filter(|&declared| declared > array.len()) {
            // Whatever needs a value that is missing reports that itself.
            document.warn(list.fault(format!("this array counts {declared} values, and has {}", array.len())));
        }
        self.arrays.insert(list.index, Rc::clone(&array));
        Ok(array)
    }
}

pub fn input<'a>(owner: Element<'a>, semantic: &str) -> Result<Element<'a>> {
    let found = owner.all("input").find(|input| input.attribute("semantic") == Some(semantic));
    found.ok_or_else(|| owner.fault(format!("this <{}> has no {semantic} input", owner.tag())))
}

/// The runs of a row that are read. A `<param>` with no name is skipped, unless none has one.
fn columns(accessor: Element<'_>, stride: usize, length: usize) -> Vec<Range<usize>> {
    let mut runs = Vec::new();
    let mut end = 0;
    let mut count = 0;
    for parameter in accessor.all("param") {
        let start = end;
        (end, count) = (stride.min(start + width_of(parameter.attribute("type").unwrap_or_default())), count + 1);
        runs.extend(parameter.attribute("name").map(|_| start..end));
    }
    // Exporters describe a matrix or a pair of tangents with one `float`.
    if runs.is_empty() || count == 1 && stride <= length { Vec::from_iter(std::iter::once(0..stride)) } else { runs }
}

/// The numbers in a type such as `float`, `float3` or `float4x4`.
fn width_of(ty: &str) -> usize {
    ty.trim_start_matches(char::is_alphabetic)
        .split('x')
        .take(2)
        .map(|size| size.parse::<u8>().map_or(1, usize::from))
        .product()
}
