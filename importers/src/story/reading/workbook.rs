//! XLSX and ODS workbooks. A formula counts as the value that was saved with it.

use super::limits::{MAX_BYTES, MAX_ROW, Tally, too_many_bytes, too_many_rows};
use super::survey::Survey;
use super::{Flaw, Grid};
use calamine::{Data, ExcelDateTime, Ods, Reader, SheetType, Xlsx};
use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Cursor, Read};
use zip::ZipArchive;

pub fn read(bytes: &[u8]) -> Result<Vec<Grid>, String> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    // The sizes that the archive declares need not be true.
    let mut budget = MAX_BYTES as u64 + 1;
    let mut survey = Survey::default();
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(unreadable)?.take(budget);
        survey.add_part(&mut part)?;
        io::copy(&mut part, &mut io::sink()).map_err(unreadable)?;
        budget = Some(part.limit()).filter(|&left| left > 0).ok_or_else(too_many_bytes)?;
    }
    let mut workbook = Workbook { grids: Vec::new(), tally: Tally::default() };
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
    tally: Tally,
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
        if row >= MAX_ROW {
            return Err(too_many_rows());
        } else if grid.rows.last().is_some_and(|last| last.number > row + 1) {
            return Err(unreadable("its rows are out of order"));
        }
        grid.push(row + 1, column.saturating_add(1), &text, flaw, &mut self.tally)
    }
}

fn moment_as_text(moment: &ExcelDateTime) -> String {
    // Excel's last day, in the year 9999.
    if !(0.0..2_958_466.0).contains(&moment.as_f64()) {
        return moment.as_f64().to_string();
    }
    let (year, month, day, hour, minute, ..) = moment.to_ymd_hms_milli();
    let date = format!("{year}-{month:02}-{day:02}");
    let time = format!("{hour}:{minute:02}");
    match moment.as_f64() {
        ..1.0 => time,
        days if days.fract() == 0.0 => date,
        _ => format!("{date} {time}"),
    }
}
