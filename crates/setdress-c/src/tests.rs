//! What C cannot test. The rest is in `tests/`, which `.ci/c` builds.

use std::{ffi::CStr, fs, path::Path, ptr};

use crate::{
    assets::setdress_load,
    owned::setdress_free,
    problems::{SetdressCause, attempt},
    world::{Session, SetdressScene, setdress_hash, setdress_open},
};

#[test]
fn the_header_is_current() {
    let (root, mut made) = (Path::new(env!("CARGO_MANIFEST_DIR")), Vec::new());
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    cbindgen::Builder::new().with_config(config).with_src(root.join("src/lib.rs")).generate().unwrap().write(&mut made);
    let (path, made) = (root.join("include/setdress.h"), String::from_utf8(made).unwrap());
    if std::env::var_os("SETDRESS_BLESS").is_some() {
        fs::write(&path, &made).unwrap();
    }
    let kept = fs::read_to_string(&path).unwrap();
    assert!(kept.lines().eq(made.lines()), "{} is out of date; SETDRESS_BLESS=1 rewrites it", path.display());
}

#[test]
fn a_panic_becomes_an_error_and_its_world_refuses_more() {
    unsafe {
        let scene = SetdressScene { text: c"{}".as_ptr(), ..std::mem::zeroed() };
        let assets = setdress_load(None, None);
        let world = setdress_open(assets.as_ref(), Some(&scene), None);
        let [mut first, mut second] = [ptr::null_mut(); 2];
        assert!(!attempt::<bool>(Some(&mut first), || Session::of(world.as_ref()).map(|_held| panic!("oh dear"))));
        assert_eq!(setdress_hash(world.as_ref(), Some(&mut second)), 0);
        for (error, words) in [(first, "oh dear"), (second, "an earlier call")] {
            assert_eq!((*error).cause, SetdressCause::Bug);
            assert!(CStr::from_ptr((*error).message).to_str().unwrap().contains(words));
            setdress_free(error.cast());
        }
        setdress_free(world.cast());
        setdress_free(assets.cast());
    }
}
