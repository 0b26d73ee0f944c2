//! Books and files, which stand with their spines to +Z, and papers, which lie flat.

use crate::shape::*;

pub const PIECES: &[Entry] = &[
    handheld("Product/Book/Burgundy", || hardback(Burgundy, 38, 235, 160)).tagged(HARDBACK),
    handheld("Product/Book/Forest", || hardback(Forest, 32, 225, 150)).tagged(HARDBACK),
    handheld("Product/Book/Navy", || hardback(Navy, 44, 245, 165)).tagged(HARDBACK),
    handheld("Product/Book/Tan", || hardback(Teak, 36, 215, 145)).tagged(HARDBACK),
    handheld("Product/Book/Brown", || hardback(Walnut, 52, 260, 180)).tagged(HARDBACK),
    handheld("Product/Book/Red", || hardback(Red, 28, 220, 145)).tagged(HARDBACK),
    handheld("Product/Book/Teal", || hardback(Teal, 34, 240, 160)).tagged(HARDBACK),
    handheld("Product/Book/Plum", || hardback(Plum, 26, 205, 135)).tagged(HARDBACK),
    handheld("Product/Book/Black", || hardback(Charcoal, 42, 230, 155)).tagged(HARDBACK),
    handheld("Product/Book/Ledger", || hardback(Forest, 40, 295, 210)).tagged(HARDBACK),
    handheld("Product/Book/Dictionary", || hardback(Burgundy, 66, 270, 195)).tagged(HARDBACK),
    handheld("Product/Book/Atlas", || hardback(Blue, 26, 300, 225)).tagged(HARDBACK),
    handheld("Product/Book/Orange", || paperback(Orange, Cream, 22, 180, 112)).tagged(PAPERBACK),
    handheld("Product/Book/Green", || paperback(Green, Cream, 20, 180, 112)).tagged(PAPERBACK),
    handheld("Product/Book/Sky", || paperback(Sky, Navy, 26, 198, 128)).tagged(PAPERBACK),
    handheld("Product/Book/Mustard", || paperback(Mustard, Charcoal, 30, 198, 128)).tagged(PAPERBACK),
    handheld("Product/Book/Cream", || paperback(Cream, Red, 34, 210, 135)).tagged(PAPERBACK),
    handheld("Product/Book/Thriller", || paperback(Black, Yellow, 36, 190, 122)).tagged(PAPERBACK),
    handheld("Product/Book/Poems", || paperback(Pink, White, 16, 172, 110)).tagged(PAPERBACK),
    handheld("Product/Book/Garden", || paperback(Sage, White, 24, 250, 190)).tagged(PAPERBACK),
    handheld("Product/Book/Cookery", || paperback(White, Terracotta, 30, 255, 195)).tagged(PAPERBACK),
    handheld("Product/Book/Manual", || paperback(Terracotta, Linen, 28, 232, 170)).tagged(PAPERBACK),
    handheld("Product/Binder/Blue", || binder(Blue)),
    handheld("Product/Binder/Red", || binder(Red)),
    handheld("Product/Binder/Black", || binder(Charcoal)),
    handheld("Product/Binder/Green", || binder(Green)),
    handheld("Product/Binder/Yellow", || binder(Mustard)),
    handheld("Product/ArchiveBox/Brown", || archive_box(Cardboard, Manila)),
    handheld("Product/ArchiveBox/White", || archive_box(White, Navy)),
    handheld("Product/Paper/Letter", || sheet(Paper, letter())),
    handheld("Product/Paper/Form", || sheet(Paper, form())),
    handheld("Product/Paper/Report", || sheet(Paper, report())),
    handheld("Product/Paper/Carbon", || sheet(Cream, form())),
    handheld("Product/Paper/Sheaf", || slab(Paper, 210, 12, 297).top(letter())),
    handheld("Product/Folder/Manila", || folder(Manila, writing(Slate, 80, 2, 14))),
    handheld("Product/Folder/Blue", || folder(Sky, writing(Slate, 80, 2, 14))),
    handheld("Product/Folder/Green", || folder(Sage, writing(Slate, 80, 2, 14))),
    handheld("Product/Folder/Case", || folder(Cardboard, text(Red, "CASE", 26))),
    handheld("Product/Clipboard", clipboard),
    handheld("Product/Notebook/Black", || notebook(Charcoal, Red)),
    handheld("Product/Notebook/Red", || notebook(Red, Black)),
    handheld("Product/StickyNotes/Yellow", || slab(Yellow, 76, 9, 76).top(writing(Slate, 52, 3, 12))),
    handheld("Product/StickyNotes/Pink", || slab(Pink, 76, 6, 76).top(writing(Slate, 52, 2, 12))),
    handheld("Product/Envelope/White", || envelope(Paper)),
    handheld("Product/Envelope/Brown", || envelope(Manila)),
    handheld("Product/Newspaper/Broadsheet", || newspaper(text(Black, "THE POST", 32))),
    handheld("Product/Newspaper/Tabloid", || newspaper(patch(Red, 230, 48).front(text(Paper, "NEWS", 34)))),
    handheld("Product/Magazine/Home", || magazine(Teal, Yellow, "HOME")),
    handheld("Product/Magazine/Style", || magazine(Pink, Burgundy, "STYLE")),
    handheld("Product/Magazine/Motor", || magazine(Navy, Orange, "MOTOR")),
    handheld("Product/OpenBook", open_book),
    handheld("Product/Banknotes", banknotes),
];

const HARDBACK: &[&str] = &["hardback"];
const PAPERBACK: &[&str] = &["paperback"];

/// Boards round a block of pages, with a print on the spine and another on the +X cover.
fn bound(cloth: Swatch, [thickness, height, depth]: [i32; 3], board: i32, spine: Shape, cover: Shape) -> Shape {
    let side = slab(cloth, depth - 4, height, board);
    let pages = slab(Linen, depth - 4 - board, height - 2 * board, thickness - 2 * board).at(-board / 2, board, 0);
    let offset = (thickness - board) / 2;
    (side.clone().front(cover).at(0, 0, offset) + side.at(0, 0, -offset) + pages).yaw(90)
        + slab(cloth, 2 * offset + board, height, 4).front(spine).at(0, 0, depth / 2)
}

fn hardback(cloth: Swatch, thickness: i32, height: i32, depth: i32) -> Shape {
    let bands = patch(Brass, thickness - 2, 4).tiers(2, 10).up(-5 - height * 2 / 5).tiers(2, height * 4 / 5);
    let title = patch(cycle(&[Cream, Black], height / 5), thickness - 10, height / 5).front(writing(
        Brass,
        thickness - 16,
        3,
        10,
    ));
    let plate = patch(Brass, depth * 3 / 5, height / 4)
        .front(patch(cloth, depth * 3 / 5 - 6, height / 4 - 6).front(writing(Brass, depth * 2 / 5, 2, 16)));
    bound(
        cloth,
        [thickness, height, depth],
        3,
        bands + title.up(height / 6),
        plate.up(height / 7) + spot(Brass, 10).up(-height / 5),
    )
}

fn paperback(card: Swatch, ink: Swatch, thickness: i32, height: i32, depth: i32) -> Shape {
    let band = |width, title| patch(ink, width, height * 2 / 5).front(title).up(height / 8);
    let spine =
        band(thickness - 2, patch(card, thickness / 4, height / 4)) + spot(ink, thickness / 4).up(-height * 2 / 5);
    let cover = band(depth - 6, writing(card, depth * 2 / 3, 3, 18)) + spot(ink, depth / 7).up(-height * 3 / 10);
    bound(card, [thickness, height, depth], 1, spine, cover)
}

fn binder(board: Swatch) -> Shape {
    let label = |width, height| patch(Paper, width, height).front(writing(Slate, width - 14, 4, 16)).up(55);
    bound(board, [66, 310, 260], 4, label(44, 140) + spot(Steel, 15).front(spot(Black, 11)).up(-90), label(130, 80))
}

fn archive_box(card: Swatch, lid: Swatch) -> Shape {
    let label = patch(Paper, 150, 80).front(writing(Slate, 120, 3, 20)).up(-35) + patch(Soil, 80, 24).up(45);
    block(card, 280, 220, 320).front(label) + block(lid, 290, 45, 330).up(190)
}

/// A4, 0.4 mm thick.
fn sheet(paper: Swatch, print: Shape) -> Shape {
    slab(paper, 210, 1, 297).stretch(100, 40, 100).top(print)
}

pub fn letter() -> Shape {
    patch(Navy, 70, 14).at(-45, 118, 0) + writing(Grey, 160, 13, 14).up(-2) + patch(Blue, 50, 4).at(50, -118, 0)
}

pub fn form() -> Shape {
    patch(Slate, 170, 18).up(118)
        + patch(Sky, 14, 14).tiers(7, 30).at(-76, -104, 0)
        + writing(Grey, 140, 14, 15).at(14, -14, 0)
}

pub fn report() -> Shape {
    each(4, |i| patch(cycle(&[Teal, Orange], i), 26, 30 + 20 * i).at(36 * i - 54, 40 + 10 * i, 0))
        + writing(Grey, 160, 8, 14).up(-60)
}

fn folder(card: Swatch, title: Shape) -> Shape {
    let cover = slab(card, 226, 1, 316).top(patch(Paper, 116, 48).front(title).up(75));
    slab(card, 232, 1, 316)
        + slab(card, 12, 1, 90).at(122, 0, -90)
        + slab(Paper, 224, 4, 300).at(1, 1, 0)
        + slab(card, 2, 4, 316).at(-115, 1, 0)
        + cover.at(-3, 5, 0)
}

fn clipboard() -> Shape {
    block(Teak, 230, 4, 330).under(sheet(Paper, form()).at(0, 0, 8)) + block(Steel, 90, 9, 28).at(0, 4, -146)
}

fn notebook(cover: Swatch, strap: Swatch) -> Shape {
    bound(
        cover,
        [14, 210, 144],
        2,
        Shape::default(),
        patch(strap, 8, 210).at(50, 0, 0) + patch(Cream, 60, 30).at(-6, 50, 0),
    )
    .roll(90)
    .yaw(-90)
}

fn envelope(paper: Swatch) -> Shape {
    slab(paper, 220, 2, 110).top(patch(Red, 22, 26).at(88, 32, 0) + writing(Slate, 90, 3, 13).up(-10))
}

fn newspaper(masthead: Shape) -> Shape {
    let photo = patch(Slate, 140, 100).front(mark(Grey, &[(-70, -50), (60, -50), (-10, 25)]));
    let page = masthead.up(135)
        + patch(Charcoal, 230, 18).up(88)
        + photo.at(-45, 14, 0)
        + writing(Grey, 76, 20, 11).at(76, -44, 0);
    slab(Linen, 260, 7, 340).top(page + writing(Grey, 64, 9, 11).row(2, 76).at(-45, -102, 0))
}

fn magazine(cover: Swatch, ink: Swatch, title: &str) -> Shape {
    let print =
        text(Paper, title, 42).up(100) + spot(ink, 58).at(34, -30, 0) + writing(Paper, 55, 6, 20).at(-62, -40, 0);
    slab(Paper, 210, 5, 280).top(patch(cover, 210, 280).front(print))
}

fn open_book() -> Shape {
    let leaves = prism(Paper, 220, &[(0, 0), (150, 0), (142, 14), (22, 14), (0, 6)]);
    block(Burgundy, 312, 4, 232).under((leaves + writing(Grey, 104, 14, 13).flat().at(82, 14, 0)).pair())
}

fn banknotes() -> Shape {
    slab(Sage, 146, 14, 72).top(patch(Forest, 132, 58).front(spot(Sage, 17).row(2, 84))) + slab(Paper, 30, 15, 74)
}
