//! Holds the code to the map in `docs/architecture.md`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// A file or a folder under `src/`, with the parts that it may import.
struct Part {
    name: String,
    may_import: Vec<String>,
}

fn map() -> Vec<Part> {
    let page = fs::read_to_string(Path::new(ROOT).join("docs/architecture.md")).unwrap();
    let rows = page.lines().skip_while(|&line| line != "## Map").skip_while(|line| !line.starts_with("| `"));
    let names = |cell: &str| cell.split('`').skip(1).step_by(2).map(str::to_owned).collect::<Vec<_>>();
    let mut parts: Vec<Part> = Vec::new();
    for row in rows.take_while(|line| line.starts_with('|')) {
        let cells: Vec<&str> = row.split('|').collect();
        let mut may_import = names(cells[3]);
        if cells[3].contains("all of the above") {
            may_import = parts.iter().map(|part| part.name.clone()).collect();
        }
        parts.extend(names(cells[1]).into_iter().map(|name| Part { name, may_import: may_import.clone() }));
    }
    parts
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

/// Reads the path or the `use` tree at the start of `text`, into paths with slashes.
fn read_tree(text: &mut &str, mut path: String, paths: &mut Vec<String>) {
    loop {
        if let Some(rest) = text.strip_prefix('{') {
            *text = rest.trim_start();
            while !text.starts_with('}') {
                read_tree(text, path.clone(), paths);
                *text = text[text.find([',', '}']).unwrap()..].trim_start_matches(',').trim_start();
            }
            *text = &text[1..];
            return;
        }
        let (word, rest) = text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len()));
        match word {
            "crate" => path.clear(),
            "super" => path.truncate(path.rfind('/').unwrap_or(0)),
            "self" | "" => {}
            _ => path = if path.is_empty() { word.to_owned() } else { format!("{path}/{word}") },
        }
        *text = rest.strip_prefix("::").unwrap_or(rest);
        if !rest.starts_with("::") {
            return paths.push(path);
        }
    }
}

/// What a module's code names through `crate::` and `super::`, its tests aside.
fn imports(module: &str, source: &str) -> Vec<String> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code = code.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
    // In a module that is written inline, `super` is the file's own.
    let code = code.replace("    use super::", "    use self::");
    let (mut text, mut paths) = (code.as_str(), Vec::new());
    while let Some(start) = ["crate::", "super::"].iter().filter_map(|root| text.find(root)).min() {
        text = &text[start..];
        read_tree(&mut text, module.to_owned(), &mut paths);
    }
    paths
}

/// Each module of the source, but the tests, with its imports.
fn modules() -> Vec<(String, Vec<String>)> {
    let src = Path::new(ROOT).join("src");
    let module = |file: PathBuf| {
        let name = file.strip_prefix(&src).unwrap().with_extension("").to_str().unwrap().replace('\\', "/");
        let name = name.trim_end_matches("/mod").to_owned();
        let imports = imports(&name, &fs::read_to_string(file).unwrap());
        (name, imports)
    };
    sources(&src).into_iter().map(module).filter(|(name, _)| !is_within_tests(name)).collect()
}

fn is_within_tests(module: &str) -> bool {
    module.split('/').any(|segment| segment == "tests")
}

fn is_within(path: &str, part: &str) -> bool {
    Path::new(path).starts_with(part)
}

#[test]
fn a_use_tree_gives_each_of_its_paths() {
    let source = "use crate::a::{self, b::{C, d as e},\n f::*,};\n// crate::no\nfn g() { super::super::h::i() }";
    assert_eq!(imports("x/y/z", source), ["a", "a/b/C", "a/b/d", "a/f", "x/h/i"]);
}

#[test]
fn the_map_runs_one_way() {
    let parts = map();
    for (index, part) in parts.iter().enumerate() {
        for import in &part.may_import {
            assert!(parts[..index].iter().any(|above| above.name == *import), "{} is not above {}", import, part.name);
        }
    }
}

#[test]
fn the_code_follows_the_map() {
    let (parts, mut faults) = (map(), BTreeSet::new());
    for (module, imports) in modules() {
        let Some(own) = parts.iter().find(|part| is_within(&module, &part.name)) else {
            // `llvm` and `spirv` only hold parts.
            if !imports.is_empty() || !parts.iter().any(|part| is_within(&part.name, &module)) {
                faults.insert(format!("{module} is not on the map"));
            }
            continue;
        };
        let is_allowed = |part: &Part| part.name == own.name || own.may_import.contains(&part.name);
        for import in imports {
            // To import a folder is to import all its parts, and a name at the root is one of `lib`.
            let mut named =
                parts.iter().filter(|it| is_within(&import, &it.name) || is_within(&it.name, &import)).peekable();
            let is_of_own_folder = import.split('/').next() == module.split('/').next();
            let is_public = named.peek().is_none() && !is_of_own_folder;
            if !named.all(is_allowed) || is_public && !own.may_import.iter().any(|name| name == "lib") {
                faults.insert(format!("{module} imports {import}"));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn no_pass_imports_another() {
    let pass = |path: &str| Some(path.strip_prefix("passes/")?.split('/').next()?.to_owned());
    let modules = modules();
    let passes: BTreeSet<String> = modules.iter().filter_map(|(module, _)| pass(module)).collect();
    assert!(passes.contains("mem2reg"));
    for (module, imports) in modules.iter().filter(|(module, _)| pass(module).is_some()) {
        for imported in imports.iter().filter_map(|import| pass(import)).filter(|name| passes.contains(name)) {
            assert_eq!(Some(imported), pass(module), "{module}");
        }
    }
}
