//! Unity's saved values as terms.

use crate::sheet::{Refusal, Sheet};
use crate::term::Term;
use serde_json::Value as Json;

/// A number, a flag, a text, a vector or a colour. Any other object is a record.
pub(super) fn term(value: &Json) -> Term {
    let Some(fields) = value.as_object() else {
        let flag = value.as_bool().map(Term::from);
        let number = || number(value).map(|number| Term::numbers(&[number]));
        return flag.or_else(number).or(value.as_str().map(Term::from)).unwrap_or_default();
    };
    let components = |names: [&str; 4]| {
        Vec::from_iter(names.iter().map_while(|name| number(fields.get(*name)?)))
    };
    match [components(["x", "y", "z", "w"]), components(["r", "g", "b", "a"])]
        .iter()
        .find(|all| all.len() > 1)
    {
        Some(numbers) => Term::numbers(numbers),
        None => Term::record(fields.iter().map(|(name, part)| (&**name, term(part)))),
    }
}

/// Unity writes what is not finite as text.
fn number(value: &Json) -> Option<f64> {
    value.as_f64().or(match value.as_str() {
        Some("Infinity") => Some(f64::INFINITY),
        Some("-Infinity") => Some(f64::NEG_INFINITY),
        Some("NaN") => Some(0.0),
        _ => None,
    })
}

/// The GUID of the asset that a field refers to, if it refers to one.
pub(super) fn guid(reference: &Json) -> Option<String> {
    let within = |text: &Json| {
        let inner: Json = serde_json::from_str(text.as_str()?).ok()?;
        Some(inner.as_object()?.values().find_map(|asset| asset["guid"].as_str())?.to_owned())
    };
    let in_parts = || reference.as_object()?.values().find_map(within);
    let own = || Some(reference["m_Guid"].as_str()?.replace('-', ""));
    within(reference)
        .or_else(in_parts)
        .or_else(own)
        .filter(|guid| !guid.is_empty())
        .map(|guid| guid.to_lowercase())
}

/// A gradient, from a Gradient node's fields or as the engine saves one. Its colour keys are
/// (r, g, b, place), and its alpha keys (alpha, place).
pub(super) fn gradient(saved: &Json) -> Term {
    const MOST_KEYS: usize = 8;
    let listed = |field: &str| {
        Some(saved[field].as_array()?.iter().take(MOST_KEYS).map(term).collect::<Vec<_>>())
    };
    let numbered = |count: &str, places: &str, channels: &[&str]| {
        let key = |at: usize| {
            let color = channels
                .iter()
                .map(|channel| number(&saved[format!("key{at}")][channel]).unwrap_or(1.0));
            let place =
                number(&saved[format!("{places}{at}")]).unwrap_or(0.0) / f64::from(u16::MAX);
            Term::numbers(&color.chain([place]).collect::<Vec<_>>())
        };
        (0..saved[count].as_u64().unwrap_or(0) as usize).take(MOST_KEYS).map(key).collect()
    };
    let keys = |keys: Vec<Term>| Term::record(keys.into_iter().map(|key| ("", key)));
    Term::record([
        (
            "colors",
            keys(
                listed("m_SerializableColorKeys")
                    .unwrap_or_else(|| numbered("m_NumColorKeys", "ctime", &["r", "g", "b"])),
            ),
        ),
        (
            "alphas",
            keys(
                listed("m_SerializableAlphaKeys")
                    .unwrap_or_else(|| numbered("m_NumAlphaKeys", "atime", &["a"])),
            ),
        ),
        ("mode", term(saved.get("m_SerializableMode").unwrap_or(&saved["m_Mode"]))),
    ])
}

/// Our nodes for a [`gradient`] at `time`: one, and another for alpha if that has keys that differ.
pub(super) fn sample_gradient(
    gradient: &Term,
    time: &Term,
    sheet: &mut Sheet,
) -> Result<Term, Refusal> {
    let keys = |name: &str, stop: fn([f32; 4]) -> (f32, [f32; 4])| {
        let Some(Term::Record(keys)) = gradient.part(name) else { return vec![(0.0, [1.0; 4]); 2] };
        let mut stops: Vec<_> =
            keys.iter().filter_map(|(_, key)| Some(stop(key.constant()?.to_vec4()))).collect();
        stops.resize(stops.len().max(2), stops.last().copied().unwrap_or((0.0, [1.0; 4])));
        stops
    };
    let mut colors = keys("colors", |[r, g, b, at]| (at, [r, g, b, 1.0]));
    let alphas = keys("alphas", |[alpha, at, ..]| (at, [alpha; 4]));
    let mode = gradient.part("mode").and_then(Term::number).unwrap_or(0.0) as u8;
    let mut node = |stops: &[(f32, [f32; 4])], blend: &str| {
        let mut arguments = vec![
            (Some("count"), stops.len().into()),
            (Some("blend"), blend.into()),
            (None, time.clone()),
        ];
        for (place, &(at, color)) in stops.iter().enumerate() {
            // A fixed gradient takes a key's colour from just after the key before.
            let before = stops[place.saturating_sub(1)].0;
            let at = if mode == 1 { before + (at - before) * 0.01 } else { at };
            arguments.extend([
                (None, Term::numbers(&[at.into()])),
                (None, Term::numbers(&color.map(f64::from))),
            ]);
        }
        sheet.call("gradient", &arguments, false)
    };
    let is_even = alphas.iter().all(|stop| stop.1 == alphas[0].1);
    colors.iter_mut().filter(|_| is_even).for_each(|stop| stop.1[3] = alphas[0].1[3]);
    let color =
        node(&colors, ["linear", "steps", "oklab"].get(usize::from(mode)).unwrap_or(&"linear"))?;
    if is_even {
        return Ok(color);
    }
    let alpha = node(&alphas, if mode == 1 { "steps" } else { "linear" })?;
    let rgb = sheet.components(color.wire().expect("a gradient has an output"), "xyz")?;
    Ok(sheet
        .call("append", &[(None, rgb), (None, alpha)], false)?
        .part("vec4")
        .cloned()
        .unwrap_or_default())
}
