//! `#[derive(ScriptValue)]`, which lets natives take and give a game's own structs and enums.

use heck::ToUpperCamelCase;
use proc_macro2::{Literal, TokenStream};
use quote::quote;
use syn::ext::IdentExt;
use syn::{Attribute, Data, DeriveInput, Error, Field, Fields, LitStr, Result, Type, parse_macro_input};

/// Passes a struct with named fields, a newtype or an enum with no data to and from scripts. The type must also be `Default`.
///
/// A struct matches any script struct with the same members, in any order. A field `max_speed` is the member `MaxSpeed`.
/// An enum matches any with the same values, in any order, where `Calm` is also `MOOD_Calm`. `#[script(name = "...")]`
/// gives a field, a variant or the type another name.
///
/// A newtype, such as `struct Gold(i32)`, is its field's type to a script. A field whose type implements `ScriptAs<S>`
/// takes `#[script(as = S)]`.
///
#[doc = include_str!("example.md")]
#[proc_macro_derive(ScriptValue, attributes(script))]
pub fn script_value(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand(&parse_macro_input!(input)).unwrap_or_else(Error::into_compile_error).into()
}

fn expand(input: &DeriveInput) -> Result<TokenStream> {
    let ty = &input.ident;
    let name = script_name(&input.attrs, input.ident.unraw().to_string())?;
    let refuse = |needed: &str| Err(Error::new(ty.span(), format!("a script value must {needed}")));
    match &input.data {
        _ if !input.generics.params.is_empty() => refuse("have no generic parameters"),
        Data::Struct(data) if matches!(data.fields, Fields::Named(_)) && !data.fields.is_empty() => {
            let members =
                data.fields.iter().filter_map(|field| Some((field, field.ident.as_ref()?))).map(|(field, ident)| {
                    let (name, ty) = member(field, ident.unraw().to_string().to_upper_camel_case())?;
                    Ok(quote!(#ident: #ty = #name))
                });
            let members = members.collect::<Result<Vec<_>>>()?;
            Ok(quote!(::usc_runtime::script_struct!(#ty as #name { #(#members),* });))
        }
        Data::Struct(data) if let (Some(field), 1) = (data.fields.iter().next(), data.fields.len()) => {
            let (_, inner) = member(field, name)?;
            Ok(quote!(::usc_runtime::script_newtype!(#ty(#inner));))
        }
        Data::Enum(data)
            if !data.variants.is_empty() && data.variants.iter().all(|it| matches!(it.fields, Fields::Unit)) =>
        {
            let values = data.variants.iter().enumerate().map(|(index, variant)| {
                let index = Literal::usize_unsuffixed(index);
                let ident = &variant.ident;
                script_name(&variant.attrs, ident.unraw().to_string()).map(|name| quote!(#index => #ident = #name))
            });
            let values = values.collect::<Result<Vec<_>>>()?;
            Ok(quote!(::usc_runtime::script_enum!(#ty as #name { #(#values),* });))
        }
        _ => refuse("be a struct with named fields or with one field, or an enum whose variants have no data"),
    }
}

/// What `#[script(...)]` says.
#[derive(Default)]
struct Settings {
    name: Option<String>,
    passes_as: Option<Type>,
}

fn settings(attributes: &[Attribute]) -> Result<Settings> {
    let mut settings = Settings::default();
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("script")) {
        attribute.parse_nested_meta(|meta| {
            if meta.path.is_ident("name") {
                settings.name = Some(meta.value()?.parse::<LitStr>()?.value());
            } else if meta.path.is_ident("as") {
                settings.passes_as = Some(meta.value()?.parse()?);
            } else {
                return Err(meta.error("expected `name = \"...\"` or `as = Type`"));
            }
            Ok(())
        })?;
    }
    Ok(settings)
}

fn script_name(attributes: &[Attribute], default: String) -> Result<String> {
    match settings(attributes)? {
        Settings { passes_as: Some(ty), .. } => Err(Error::new_spanned(ty, "only a field can pass as another type")),
        Settings { name, .. } => Ok(name.unwrap_or(default)),
    }
}

/// A field's name in scripts, and its type as the runtime's macros take it.
fn member(field: &Field, default: String) -> Result<(String, TokenStream)> {
    let Settings { name, passes_as } = settings(&field.attrs)?;
    let ty = &field.ty;
    let passes_as = passes_as.map(|script| quote!(as #script));
    Ok((name.unwrap_or(default), quote!(#ty #passes_as)))
}
