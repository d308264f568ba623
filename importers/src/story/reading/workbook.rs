//! XLSX and ODS workbooks. A formula counts as the value that was saved with it.

use super::{Flaw, Grid, MAX_BYTES, MAX_ROWS, too_large};
use calamine::{Data, ExcelDateTime, Ods, Reader, SheetType, Xlsx};
use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Cursor, Read};
use zip::ZipArchive;

pub fn read(bytes: &[u8]) -> Result<Vec<Grid>, String> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    // A small archive can unpack to any size, whatever it declares.
    let mut budget = MAX_BYTES as u64;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(unreadable)?;
        let size = io::copy(&mut part.take(budget + 1), &mut io::sink()).map_err(unreadable)?;
        budget = budget.checked_sub(size).ok_or_else(too_large)?;
    }
    let mut workbook = Workbook { grids: Vec::new(), text_bytes: 0 };
    if archive.index_for_name("content.xml").is_some() {
        workbook.read_ods(bytes)?
    } else {
        workbook.read_xlsx(bytes)?
    }
    Ok(workbook.grids)
}

fn unreadable(cause: impl Display) -> String {
    format!("this is not an .xlsx or .ods workbook that can be read: {cause}")
}

struct Workbook {
    grids: Vec<Grid>,
    /// Many cells can share one long string.
    text_bytes: usize,
}

impl Workbook {
    /// Cell by cell, since one stray cell far away would make a whole range enormous.
    fn read_xlsx(&mut self, bytes: &[u8]) -> Result<(), String> {
        let mut file = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
        for sheet in file.sheets_metadata().to_vec().into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet) {
            let mut grid = Grid { name: Some(sheet.name.clone()), rows: Vec::new() };
            let mut cells = file.worksheet_cells_reader(&sheet.name).map_err(unreadable)?;
            while let Some(cell) = cells.next_cell().map_err(unreadable)? {
                self.push(&mut grid, cell.get_position(), &cell.get_value().clone().into())?;
            }
            self.grids.push(grid);
        }
        Ok(())
    }

    fn read_ods(&mut self, bytes: &[u8]) -> Result<(), String> {
        let mut file = Ods::new(Cursor::new(bytes)).map_err(unreadable)?;
        for name in file.sheet_names() {
            let range = file.worksheet_range(&name).map_err(unreadable)?;
            let (mut grid, (top, left)) =
                (Grid { name: Some(name), rows: Vec::new() }, range.start().unwrap_or_default());
            for (row, column, value) in range.used_cells() {
                self.push(&mut grid, (top + row as u32, left + column as u32), value)?;
            }
            self.grids.push(grid);
        }
        Ok(())
    }

    /// `row` and `column` count from 0.
    fn push(&mut self, grid: &mut Grid, (row, column): (u32, u32), value: &Data) -> Result<(), String> {
        let (text, flaw) = match value {
            Data::String(text) => (Cow::from(text), None),
            Data::Bool(value) => (if *value { "TRUE" } else { "FALSE" }.into(), None),
            Data::DateTime(moment) => (moment_as_text(moment).into(), Some(Flaw::Date)),
            Data::DateTimeIso(text) | Data::DurationIso(text) => (text.into(), Some(Flaw::Date)),
            Data::Error(error) => (error.to_string().into(), Some(Flaw::FormulaError)),
            number => (number.to_string().into(), None),
        };
        self.text_bytes += text.len();
        if self.text_bytes > MAX_BYTES || row >= MAX_ROWS {
            return Err(too_large());
        } else if grid.rows.last().is_some_and(|last| last.number > row + 1) {
            return Err(unreadable("its rows are out of order"));
        }
        grid.push(row + 1, column.saturating_add(1), &text, flaw);
        Ok(())
    }
}

fn moment_as_text(moment: &ExcelDateTime) -> String {
    // Excel's last day, in the year 9999.
    if !(0.0..2_958_466.0).contains(&moment.as_f64()) {
        return moment.as_f64().to_string();
    }
    let (year, month, day, hour, minute, ..) = moment.to_ymd_hms_milli();
    let (date, time) = (format!("{year}-{month:02}-{day:02}"), format!("{hour}:{minute:02}"));
    match moment.as_f64() {
        ..1.0 => time,
        days if days.fract() == 0.0 => date,
        _ => format!("{date} {time}"),
    }
}
