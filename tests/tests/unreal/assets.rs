//! `#exec` lines, and the literals that name assets.

use super::{assert_has, dump_of, game, make, refusal};
use usc_tests::Folder;
use usc_unreal::{Body, Datum, Library, PackageFile};

const TEXTURE: &str = "class Texture extends Object native;
struct Color { var byte R, G, B, A; };
var bool bInvisible, bMasked;
var Texture AnimNext;
var bool bHasComp;
var byte CompFormat;
var Palette Palette;
var byte UBits, VBits;
var int USize, VSize;
var Color MipZero;";

/// Shades of grey, each with its own index.
const PIXELS: [u8; 8] = [0, 200, 100, 155, 0, 0, 127, 128];

fn pcx() -> Vec<u8> {
    let mut file = vec![0; 128];
    file[..12].copy_from_slice(&[10, 5, 1, 8, 0, 0, 0, 0, 3, 0, 1, 0]);
    (file[65], file[66]) = (1, 4);
    file.extend([0, 0xC1, 200, 100, 155, 0xC2, 0, 127, 128, 12]);
    file.extend((0..=255).flat_map(|grey| [grey; 3]));
    file
}

/// Of 4 by 2 pixels. `rows` start at the bottom.
fn bmp_of(bits: u32, compression: u32, rows: &[u8]) -> Vec<u8> {
    let header = [0, 0, 54 + 1024, 40, 4, 2, bits << 16 | 1, compression, 0, 0, 0, 0, 0].map(u32::to_le_bytes);
    let palette = Vec::from_iter((0..=255).flat_map(|grey| [grey, grey, grey, 0]));
    [b"BM", header.as_flattened(), &palette, rows].concat()
}

fn bmp() -> Vec<u8> {
    bmp_of(8, 0, &[&PIXELS[4..], &PIXELS[..4]].concat())
}

fn game_with_art() -> Folder {
    let folder = game("ue1");
    folder.write("Engine/Classes/Texture.uc", TEXTURE.as_bytes());
    folder.write("Engine/Classes/Palette.uc", b"class Palette extends Object native;");
    make(&folder, "Engine");
    folder.write("Mod/Art/Old Wall.pcx", &pcx());
    folder.write("Mod/Art/Wall.bmp", &bmp());
    folder.write("Mod/Art/Bang.wav", b"RIFF\x04\0\0\0WAVE");
    folder
}

/// The mips of a texture, or the file of a sound.
fn data(folder: &Folder, name: &str) -> Vec<Vec<u8>> {
    let mut library = Library::default();
    for package in ["Engine", "Mod"] {
        library.add(PackageFile::parse(package, folder.read(&format!("System/{package}.u"))).unwrap());
    }
    let exports = library.read_package("Mod").unwrap().exports;
    let export = exports.into_iter().find(|export| export.object.name().is(name)).unwrap();
    let Body::Instance(instance) = export.body else { panic!("{name} is no asset") };
    instance
        .data
        .into_iter()
        .filter_map(|datum| if let Datum::Lazy(bytes) = datum { Some(bytes) } else { None })
        .collect()
}

const IMPORTS: &str = r#"#exec TEXTURE IMPORT NAME=Brick FILE="art\old wall.PCX" GROUP=Walls
#exec texture import file=Art\Wall.bmp flags=2
#exec TEXTURE IMPORT NAME=Icon FILE=Art/Wall.bmp MIPS=OFF
#exec AUDIO IMPORT FILE=Art\Bang.wav
"#;

#[test]
fn pictures_and_sounds_become_what_the_engines_compiler_makes() {
    let folder = game_with_art();
    let dump = dump_of(&folder, &format!("{IMPORTS}function F() {{ Log(Texture'Brick' $ Sound'Mod.Bang'); }}"));
    assert_eq!(data(&folder, "Brick"), [&PIXELS[..], &[50, 128], &[89]]);
    assert_eq!(data(&folder, "Wall"), [&PIXELS[..], &[0, 128], &[128]]);
    assert_eq!(data(&folder, "Icon"), [PIXELS]);
    assert_eq!(data(&folder, "Bang"), [b"RIFF\x04\0\0\0WAVE"]);
    for part in [
        "ObjectConst Mod.Walls.Brick",
        "bMasked=true",
        "Palette=Palette'Mod.Walls.Palette1'",
        "MipZero=(R=89,G=89,B=89,A=255)",
    ] {
        assert_has(&dump, part);
    }
}

#[test]
fn a_bmp_may_have_runs_or_fewer_bits() {
    let folder = game_with_art();
    for (bytes, pixels) in [
        (bmp_of(8, 1, &[2, 0, 1, 127, 1, 128, 0, 0, 0, 3, 0, 200, 100, 0, 1, 155, 0, 1]), PIXELS),
        (bmp_of(8, 3, &[0, 0, 127, 128, 0, 200, 100, 155]), PIXELS),
        (bmp_of(4, 0, &[0x56, 0x78, 0, 0, 0x12, 0x34, 0, 0]), [1, 2, 3, 4, 5, 6, 7, 8]),
        (bmp_of(1, 0, &[0x10, 0, 0, 0, 0xA0, 0, 0, 0]), [1, 0, 1, 0, 0, 0, 0, 1]),
    ] {
        folder.write("Mod/Wall.bmp", &bytes);
        dump_of(&folder, "#exec TEXTURE IMPORT FILE=Wall.bmp MIPS=OFF");
        assert_eq!(data(&folder, "Wall"), [pixels]);
    }
}

#[test]
fn true_colours_get_a_palette_and_a_compressed_copy() {
    let folder = game_with_art();
    // The top row is red, and the bottom row black.
    let mut planes = pcx()[..128].to_vec();
    planes[65] = 3;
    planes.extend([0xC4, 255, 0xC0 + 20, 0]);
    let [narrow, wide] =
        [&[0, 0, 255][..], &[0, 0, 255, 9]].map(|red| [vec![0; 4 * red.len()], red.repeat(4)].concat());
    for bytes in [
        planes,
        bmp_of(24, 0, &narrow),
        bmp_of(32, 0, &wide),
        bmp_of(16, 0, &[[0; 2].repeat(4), [0, 0x7C].repeat(4)].concat()),
    ] {
        folder.write("Mod/Wall.pic", &bytes);
        let dump = dump_of(&folder, "#exec TEXTURE IMPORT FILE=Wall.pic MIPS=OFF");
        assert_has(&dump, "bHasComp=true");
        assert_has(&dump, "CompFormat=3");
        let [indices, block] = &data(&folder, "Wall")[..] else { panic!("one mip of each format") };
        assert_eq!(indices, &[1, 1, 1, 1, 0, 0, 0, 0]);
        let colour_of_row = |row: usize| &block[2 * usize::from(block[4 + row] & 3)..][..2];
        assert_eq!([colour_of_row(0), colour_of_row(1)], [[0, 0xF8], [0, 0]]);
    }
    assert_has(&dump_of(&folder, "#exec TEXTURE IMPORT FILE=Wall.pic FLAGS=2"), "CompFormat=7");
    assert_has(&dump_of(&folder, "#exec TEXTURE IMPORT FILE=Art/Wall.bmp DXT=3"), "CompFormat=6");
}

#[test]
fn settings_are_read_as_the_engine_reads_them() {
    let folder = game_with_art();
    let lines = "#exec TEXTURE IMPORT FILE=Art/Wall.bmp NAME=Fire_a09 GROUP=Old.Hot MIPS=Yes,FLAGS=2;
        #forceexec TEXTURE IMPORT FILE=Art/Wall.bmp NAME=Fire_A10 NEXT=Gone GROUP=Old.Hot// the last";
    let dump = dump_of(&folder, lines);
    assert_has(&dump, "AnimNext=Texture'Mod.Old.Hot.Fire_A10'");
    assert_has(&dump, "bMasked=true");
    assert_eq!(data(&folder, "Fire_a09"), [PIXELS]);
    let warnings = folder.usc("make @/Mod --against @/System -o @/Mod.u").err;
    for part in ["reads `Yes` as `OFF`", "reads `2;` as 2", "no texture `Gone` is known yet"] {
        assert_has(&warnings, part);
    }
}

#[test]
fn the_defaults_in_a_games_sources_stand_for_its_tables() {
    let folder = game_with_art();
    let wall =
        "class Wall extends Object;\nvar Texture Skin;\ndefaultproperties\n{\nSkin=Texture'Stone.Walls.Brick'\n}";
    folder.write("Engine/Classes/Wall.uc", wall.as_bytes());
    folder.write("Mod/Classes/Thing.uc", b"class Thing extends Object;\nfunction F() { Log(Texture'Brick'); }");
    folder.output("make @/Mod --against @/Core --against @/Engine -o @/Mod.u --dialect ue1 --allow warnings");
    assert_has(&folder.output("dump @/Mod.u"), "ObjectConst Stone.Walls.Brick");
}

#[test]
fn a_literal_can_name_a_declaration() {
    let dump = dump_of(&game("ue1"), "struct Box { var int A; };\nfunction F() { Log(Object'Thing' $ Object'Box'); }");
    assert_has(&dump, "ObjectConst Mod.Thing\n");
    assert_has(&dump, "ObjectConst Mod.Thing.Box\n");
}

/// Puts the assets of [`IMPORTS`] into the game's `Textures/Stone.utx`.
fn game_with_textures() -> Folder {
    let folder = game_with_art();
    dump_of(&folder, IMPORTS);
    let mut library = Library::default();
    for package in ["Engine", "Mod"] {
        library.add(PackageFile::parse(package, folder.read(&format!("System/{package}.u"))).unwrap());
    }
    let mut package = library.read_package("Mod").unwrap();
    package.exports.retain(|export| matches!(export.body, Body::Instance(_)));
    folder.write("Textures/Stone.utx", &package.into_bytes().unwrap());
    folder
}

#[test]
fn a_literal_is_checked_against_the_tables_of_the_games_assets() {
    let folder = game_with_textures();
    assert_has(&dump_of(&folder, "function F() { Log(Texture'stone.brick'); }"), "ObjectConst Stone.Walls.Brick");
    for (literal, fault) in [
        ("Texture'Stone.Brik'", "there is no `Texture` called `Stone.Brik`; did you mean `Brick`?"),
        ("Texture'Stone.Bang'", "`Stone.Bang` is a `Sound`"),
        ("Texture'Wood.Brick'", "the game has no package `Wood`"),
    ] {
        assert_has(&refusal(&folder, &format!("function F() {{ Log({literal}); }}")), fault);
        assert_has(&folder.usc("check @/Mod --against @/System --message-format short").err, fault);
    }
}

#[test]
fn obj_load_names_a_packages_objects_or_copies_them() {
    let folder = game_with_textures();
    let code = "\nfunction F() { Log(Texture'Brick'); }";
    assert_has(
        &dump_of(&folder, &format!(r"#exec OBJ LOAD FILE=..\Textures\Stone.utx{code}")),
        "ObjectConst Stone.Walls.Brick",
    );
    let dump = dump_of(&folder, &format!("#exec OBJ LOAD FILE=Stone.utx PACKAGE=Mod.Old{code}"));
    assert_has(&dump, "ObjectConst Mod.Old.Walls.Brick");
    assert_has(&dump, "Palette=Palette'Mod.Old.Walls.Palette1'");
    assert_eq!(data(&folder, "Brick"), [&PIXELS[..], &[50, 128], &[89]]);
}

#[test]
fn a_file_that_cannot_be_imported_is_an_error() {
    let folder = game_with_art();
    let changed = |mut bytes: Vec<u8>, at: usize, byte: u8| {
        bytes[at] = byte;
        bytes
    };
    for (bytes, fault) in [
        (changed(pcx(), 8, 2), "this picture is 3 by 2, and a texture's sides are powers of two"),
        (changed(pcx(), 65, 4), "save it with 256 indexed colours"),
        (changed(bmp(), 28, 2), "save it with 256 indexed colours"),
        (bmp()[..1080].to_vec(), "this picture is cut short"),
        (b"\x89PNG".to_vec(), "this is no PCX or BMP picture"),
    ] {
        folder.write("Mod/Bad.pcx", &bytes);
        assert_has(&refusal(&folder, "#exec TEXTURE IMPORT FILE=Bad.pcx"), fault);
    }
    assert_has(&refusal(&folder, "#exec AUDIO IMPORT FILE=Bad.pcx"), "`Bad.pcx` is no WAV file");
    assert_has(&refusal(&folder, "#exec AUDIO IMPORT FILE=Gone.wav"), "cannot find `Gone.wav`");
    assert_has(&refusal(&folder, "#exec OBJ LOAD FILE=Gone.utx"), "the game has no package `Gone`");
}
