//! Colours, texture paths, and which material each part of an instance has.

use super::files::*;
use usc_stdlib::scene::referent;

const COLOR: &str = "<color>0.8 0.3 0.2 1</color>";

fn map(parameters: &str, name: &str, origin: &str) -> String {
    let image = format!(
        r#"<library_images><image id="i"><init_from>{origin}</init_from></image></library_images><library_effects>"#
    );
    let text =
        edit(&edit(ARM, "<library_effects>", &image), "<profile_COMMON>", &format!("<profile_COMMON>{parameters}"));
    values(first(&import(edit(&text, COLOR, &format!(r#"<texture texture="{name}" texcoord="UV"/>"#))), "diffuse_map"))
}

#[test]
fn a_texture_leads_to_its_path_in_each_version() {
    let older = r#"<newparam sid="s"><sampler2D><source>f</source></sampler2D></newparam>
        <newparam sid="f"><surface><init_from>i</init_from></surface></newparam>"#;
    let newer = r##"<newparam sid="s"><sampler2D><instance_image url="#i"/></sampler2D></newparam>"##;
    assert_eq!(map(older, "s", "maps/red%20wool.png"), "maps/red wool.png UV");
    assert_eq!(map(newer, "s", "<ref>file:///maps/wool.png</ref>"), "/maps/wool.png UV");
    assert_eq!(map("", "i", "file:///C:/100%/wool.png"), "C:/100%/wool.png UV");
}

#[test]
fn a_material_can_set_a_parameter_of_its_effect() {
    let text =
        edit(ARM, "<profile_COMMON>", r#"<profile_COMMON><newparam sid="tint"><float4>1 1 1 1</float4></newparam>"#);
    let text = edit(&text, COLOR, r#"<param ref="tint"/>"#);
    assert_eq!(values(first(&import(text.as_str()), "diffuse")), "1 1 1 1");
    let setting = r#"#wool-effect"><setparam ref="tint"><float4>0 1 0 1</float4></setparam></instance_effect>"#;
    assert_eq!(values(first(&import(edit(&text, r#"#wool-effect"/>"#, setting)), "diffuse")), "0 1 0 1");
}

#[test]
fn an_instance_binds_each_part() {
    let scene = import(ARM);
    let material = referent(first(&scene, "binding").child("material").unwrap()).unwrap();
    assert_eq!((material.name(), values(material.child("diffuse").unwrap())), ("Wool", "0.8 0.3 0.2 1".to_owned()));
}

#[test]
fn a_broken_binding_that_no_part_uses_is_only_a_warning() {
    let text =
        edit(ARM, "<instance_material", r##"<instance_material symbol="map" target="#map"/><instance_material"##);
    assert!(doubted(&text).1.ends_with("warning: no material has the id `map`"));
}
