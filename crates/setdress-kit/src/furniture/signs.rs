//! Pictures, clocks, boards and signs.

use crate::{
    props::{home, paper},
    shape::*,
};

pub const PIECES: &[Entry] = &[
    hung("Decor/Picture/Hills", || framed(Oak, Paper, 900, 660, home::landscape(740, 500))),
    hung("Decor/Picture/Ship", || framed(Brass, Sky, 800, 600, ship())),
    hung("Decor/Picture/Abstract", || framed(Charcoal, Linen, 600, 800, abstract_art())),
    hung("Decor/Picture/Portrait", || framed(Brass, Forest, 560, 720, bust(Black, Manila).scale(460))),
    hung("Decor/Picture/Map", || framed(Slate, Linen, 1200, 860, street_map())),
    hung("Decor/Clock/Office", || home::clock(Charcoal, 170)),
    hung("Decor/Clock/Station", || home::clock(Brass, 240)),
    hung("Decor/Noticeboard/Office", || framed(Oak, Cardboard, 1200, 820, notices())),
    hung("Decor/Noticeboard/Police", || framed(Steel, Navy, 1500, 1000, suspects())),
    hung("Decor/Whiteboard", whiteboard),
    hung("Decor/MenuBoard/Cafe", || menu("COFFEE", &["ESPRESSO", "LATTE", "MOCHA", "TEA", "CAKES"])),
    hung("Decor/MenuBoard/Pub", || menu("ON TAP", &["BITTER", "STOUT", "PALE ALE", "CIDER", "PIES"])),
    hung("Decor/MenuBoard/Grocer", || menu("TODAY", &["APPLES", "CARROTS", "EGGS", "BREAD", "MILK"])),
    hung("Decor/Dartboard", dartboard),
    hung("Decor/Sign/Police", || sign(Blue, Paper, "POLICE")),
    hung("Decor/Sign/Bank", || sign(Forest, Brass, "BANK")),
    hung("Decor/Sign/Cafe", || sign(Teal, Cream, "CAFE")),
    hung("Decor/Sign/Pub", || sign(Burgundy, Brass, "THE RED LION")),
    hung("Decor/Sign/Grocer", || sign(Forest, Cream, "GROCER")),
    hung("Decor/Sign/Library", || sign(Walnut, Brass, "LIBRARY")),
    hung("Decor/Sign/Silence", || sign(Cream, Walnut, "SILENCE").scale(50)),
    hung("Decor/Sign/Exit", || sign(Emerald, Paper, "EXIT").scale(40)),
    hung("Decor/Poster/Gig", || {
        slab(Yellow, 500, 700, 1).front(
            text(Black, "LIVE", 130).up(230)
                + spot(Red, 150).front(spot(Black, 50)).up(-20)
                + writing(Black, 400, 2, 50).up(-260),
        )
    }),
    hung("Decor/Poster/Wanted", || {
        slab(Paper, 420, 600, 1)
            .front(text(Red, "WANTED", 72).up(230) + mugshot().scale(240) + writing(Slate, 320, 3, 32).up(-230))
    }),
    hung("Decor/Graffiti/Tag", || graffiti("NO RENT", Pink, Plum)),
    hung("Decor/Graffiti/Riot", || graffiti("RIOT", Lime, Black)),
];

fn framed(moulding: Swatch, ground: Swatch, width: i32, height: i32, picture: Shape) -> Shape {
    frame(moulding, width, height, 32, 36) + slab(ground, width - 72, height - 72, 12).front(picture).at(0, 36, -8)
}

fn sign(board: Swatch, ink: Swatch, words: &str) -> Shape {
    framed(ink, board, words.len() as i32 * 176 + 240, 400, text(ink, words, 210))
}

fn ship() -> Shape {
    patch(Blue, 728, 150).up(-189)
        + mark(Walnut, &[(-170, -114), (170, -114), (220, -54), (-210, -54)])
        + mark(Paper, &[(10, -40), (190, -40), (10, 220)])
        + mark(Cream, &[(-170, -40), (-10, -40), (-10, 170)])
}

fn abstract_art() -> Shape {
    spot(Terracotta, 140).at(-50, 150, 0)
        + patch(Teal, 210, 270).at(100, -150, 0)
        + mark(Mustard, &[(-210, -285), (-20, -285), (-20, -15)])
}

/// A head and shoulders, 100 by 140.
fn bust(coat: Swatch, skin: Swatch) -> Shape {
    mark(coat, &[(-46, -70), (46, -70), (40, -26), (10, -12), (-10, -12), (-40, -26)])
        + spot(Walnut, 27)
            .up(24)
            .front(spot(skin, 22).stretch(100, 125, 100).up(-8).front(patch(Black, 5, 4).row(2, 18).up(4)))
}

fn mugshot() -> Shape {
    patch(Mist, 116, 142).front(bust(Slate, Pine))
}

fn street_map() -> Shape {
    let block = |i| patch(if i % 7 == 3 { Sage } else { Putty }, 150, 120).at(i % 6 * 182 - 455, i / 6 * 150 - 300, 0);
    let river = mark(Sky, &[(-564, -330), (564, 130), (564, 220), (-564, -240)]);
    each(30, block)
        .front(river)
        .front(each(5, |i| spot(Red, 18).at(i * 190 - 400, cycle(&[200, -120, 90, 260, -210], i), 0)))
}

fn pinned(paper: Swatch, print: Shape) -> Shape {
    patch(paper, 210, 297).front(print).front(spot(Red, 9).up(138))
}

fn notices() -> Shape {
    let notice = |i| {
        let print = cycle::<fn() -> Shape>(&[paper::letter, paper::report, paper::form], i)();
        pinned(cycle(&[Paper, Yellow, Paper, Sky, Paper], i), print).roll(cycle(&[3, -5, 0, 6, -2], i))
    };
    each(7, |i| notice(i).at(i % 4 * 270 - 410 + i / 4 * 120, 180 - i / 4 * 355, 0))
}

fn suspects() -> Shape {
    let places = [(-540, 110), (-270, -240), (0, 90), (270, -250), (540, 120)];
    let photo = |i| {
        let (x, y) = cycle(&places, i);
        pinned(Paper, mugshot().scale(140).up(22) + writing(Slate, 150, 2, 22).up(-112)).roll(i * 5 % 7 - 3).at(x, y, 0)
    };
    text(Paper, "WANTED", 110).up(370) + each(5, photo) + tube(Red, 4, &places.map(|(x, y)| (x, y + 138, 6)))
}

fn whiteboard() -> Shape {
    let graph = tube(Red, 6, &[(-620, -200, 0), (-470, -40, 0), (-350, -110, 0), (-120, 190, 0)])
        + patch(Slate, 560, 8).at(-370, -260, 0)
        + patch(Slate, 8, 500).at(-650, -10, 0);
    let notes = each(6, |i| {
        patch(cycle(&[Yellow, Pink, Lime, Yellow], i), 100, 100).at(180 + i % 3 * 160, -110 - i / 3 * 140, 0)
    });
    framed(
        Steel,
        China,
        1500,
        950,
        graph + notes + text(Blue, "PLAN", 90).at(-400, 330, 0) + writing(Blue, 480, 5, 56).at(350, 190, 0),
    )
}

fn menu(title: &str, lines: &[&str]) -> Shape {
    let line = |i| {
        let words = cycle(lines, i);
        (text(Paper, words, 62).at(words.len() as i32 * 49 / 2 - 340, 0, 0) + patch(Pink, 90, 16).at(290, 0, 0))
            .up(130 - 110 * i)
    };
    framed(Oak, Charcoal, 900, 950, text(Yellow, title, 130).up(310) + each(lines.len() as i32, line))
}

fn dartboard() -> Shape {
    let bed = |swatch, from: i32, to: i32| {
        mark(swatch, &[(from, -from * 3 / 20), (to, -to * 3 / 20), (to, to * 3 / 20), (from, from * 3 / 20)])
    };
    let sector = |i| {
        let (plain, bright) = cycle(&[(Cream, Green), (Charcoal, Red)], i);
        (bed(plain, 20, 100) + bed(bright, 100, 120) + bed(plain, 120, 160) + bed(bright, 160, 180)).roll(18 * i)
    };
    let board = knob(Black, 226, 38).front(each(20, sector) + spot(Red, 17));
    let scores = block(Charcoal, 260, 600, 20).front(writing(Paper, 70, 7, 60).row(2, 120));
    block(Walnut, 620, 620, 20).front(board)
        + frame(Walnut, 280, 620, 26, 22).row(2, 900).at(0, 0, 3)
        + scores.row(2, 900).at(0, 10, 1)
}

fn graffiti(words: &str, paint: Swatch, outline: Swatch) -> Shape {
    let drips = each(words.len() as i32, |i| {
        patch(paint, 12, 90 + i * 70 % 160).at(i * 260 - words.len() as i32 * 115, -200, 0)
    });
    text(outline, words, 340).at(22, -20, 0).front(text(paint, words, 340).at(-22, 20, 0) + drips).roll(6)
}
