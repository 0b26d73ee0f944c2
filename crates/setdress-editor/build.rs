//! Leaves the built page in `OUT_DIR`, or empty files if it cannot be built. The crate compiles either way.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
    process::Command,
};

const SOURCES: [&str; 6] =
    ["src", "index.html", "package.json", "package-lock.json", "tsconfig.json", "vite.config.ts"];
const BUILT: [&str; 3] = ["index.html", "editor.js", "editor.css"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=SETDRESS_PAGE");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    let page = match env::var_os("SETDRESS_PAGE") {
        Some(choice) if choice == "off" => None,
        // Cargo writes this file into a package. In a checkout, `dist` may be stale.
        _ if Path::new("Cargo.toml.orig").exists() && Path::new("page/dist").exists() => Some("page/dist".into()),
        _ => build(&out.join("page")).inspect_err(warn).ok(),
    };
    for name in BUILT {
        let bytes = page.as_ref().map(|dir: &PathBuf| fs::read(dir.join(name))).transpose()?;
        fs::write(out.join(name), bytes.unwrap_or_default())?;
    }
    Ok(())
}

fn warn(error: &io::Error) {
    println!("cargo::warning=building without the page that `setdress edit` needs: {error}");
    // Installing Node often changes it.
    println!("cargo::rerun-if-env-changed=PATH");
}

/// Builds a copy of the sources, so that nothing is written outside the target folder.
fn build(dir: &Path) -> io::Result<PathBuf> {
    fs::create_dir_all(dir)?;
    _ = fs::remove_dir_all(dir.join("src"));
    for name in SOURCES {
        println!("cargo::rerun-if-changed=page/{name}");
        copy(&Path::new("page").join(name), &dir.join(name))?;
    }
    let (lock, installed) = (fs::read(dir.join("package-lock.json"))?, dir.join("node_modules/installed.json"));
    if fs::read(&installed).ok().as_ref() != Some(&lock) {
        let quickly = "--prefer-offline --fetch-retries=0 --fetch-timeout=30000 --no-audit --no-fund";
        npm(dir, &format!("ci --omit=dev --ignore-scripts {quickly}"))?;
        fs::write(installed, lock)?;
    }
    npm(dir, "run build")?;
    Ok(dir.join("dist"))
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if !from.is_dir() {
        return fs::write(to, fs::read(from)?);
    }
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        copy(&from.join(&name), &to.join(&name))?;
    }
    Ok(())
}

fn npm(dir: &Path, arguments: &str) -> io::Result<()> {
    let mut command = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    let output = command.args(arguments.split(' ')).current_dir(dir).output();
    let output = output.map_err(|error| io::Error::other(format!("cannot run npm: {error}")))?;
    if output.status.success() {
        return Ok(());
    }
    let said = String::from_utf8_lossy(&output.stderr);
    let said: Vec<_> = said.lines().take(4).collect();
    Err(io::Error::other(format!("`npm {arguments}` failed: {}", said.join(" "))))
}
