//! Packaged goods, with their labels to +Z.

use crate::shape::*;

pub const PIECES: &[Entry] = &[
    handheld("Product/Tin/Beans", || tin(Teal, Orange, "BEANS", 37, 110)),
    handheld("Product/Tin/Soup", || tin(Red, Cream, "SOUP", 37, 110)),
    handheld("Product/Tin/Peas", || tin(Green, Lime, "PEAS", 37, 110)),
    handheld("Product/Tin/Corn", || tin(Yellow, Green, "CORN", 37, 84)),
    handheld("Product/Tin/Peaches", || tin(Blue, Orange, "PEACH", 48, 120)),
    handheld("Product/Tin/Tuna", || tin(Navy, Sky, "TUNA", 43, 46)),
    handheld("Product/Can/Cola", || can(Red, "COLA", 115)),
    handheld("Product/Can/Orange", || can(Orange, "FIZZ", 115)),
    handheld("Product/Can/Lager", || can(Green, "BEER", 165)),
    handheld("Product/Can/Bitter", || can(Navy, "ALE", 165)),
    handheld("Product/Jar/Honey", || jar(Mustard, Brass, "HONEY")),
    handheld("Product/Jar/Jam", || jar(Wine, Red, "JAM")),
    handheld("Product/Jar/PeanutButter", || jar(Crust, Blue, "NUTS")),
    handheld("Product/Jar/Pickles", || jar(Green, Brass, "DILL").scale(120)),
    handheld("Product/Jar/Marmalade", || jar(Orange, White, "PEEL")),
    handheld("Product/Carton/Milk", || carton(White, Blue, "MILK")),
    handheld("Product/Carton/Juice", || carton(Orange, Green, "JUICE")),
    handheld("Product/Carton/Apple", || carton(Lime, Red, "APPLE")),
    handheld("Product/Box/Cereal/Flakes", || packet(Yellow, Red, "FLAKES", [190, 280, 66])),
    handheld("Product/Box/Cereal/Oats", || packet(Blue, Manila, "OATS", [170, 250, 66])),
    handheld("Product/Box/Cereal/Choco", || packet(Walnut, Orange, "CHOCO", [190, 280, 66])),
    handheld("Product/Box/Tea", || packet(Forest, Yellow, "TEA", [130, 140, 72])),
    handheld("Product/Box/Rice", || packet(Orange, Paper, "RICE", [120, 180, 50])),
    handheld("Product/Box/Pasta", || packet(Navy, Yellow, "PASTA", [125, 200, 60])),
    handheld("Product/Box/Biscuits", || packet(Plum, Manila, "SNAPS", [170, 120, 60])),
    handheld("Product/Box/Soap", || packet(Sky, Red, "SUDS", [180, 240, 100])),
    handheld("Product/Bag/Flour", || bag(Linen, Red, "FLOUR")),
    handheld("Product/Bag/Sugar", || bag(White, Blue, "SUGAR")),
    handheld("Product/Bag/Coffee", || bag(Cardboard, Coffee, "COFFEE")),
    handheld("Product/Crisps/Salted", || crisps(Red)),
    handheld("Product/Crisps/Onion", || crisps(Green)),
    handheld("Product/Crisps/Vinegar", || crisps(Blue)),
    handheld("Product/Chocolate", || block(Plum, 160, 10, 76).top(text(Yellow, "CHOC", 34))),
    handheld("Product/Eggs", || {
        block(Putty, 155, 30, 104)
            + lathe(Pine, &[(0, 26), (20, 26), (21, 38), (16, 54), (8, 63), (0, 65)]).row(3, 49).file(2, 49)
    }),
    handheld("Product/Bottle/Wine/Red", || bottle(BottleGreen, Burgundy, Cream, "VIN", 37, 300)),
    handheld("Product/Bottle/Wine/White", || bottle(Sage, Brass, Paper, "VIN", 37, 300)),
    handheld("Product/Bottle/Wine/Port", || bottle(Wine, Black, Linen, "PORT", 39, 280)),
    handheld("Product/Bottle/Beer/Brown", || bottle(BottleBrown, Brass, Mustard, "ALE", 30, 228)),
    handheld("Product/Bottle/Beer/Green", || bottle(BottleGreen, Steel, Paper, "PILS", 30, 228)),
    handheld("Product/Bottle/Spirit/Whisky", || flask(Ale, Black, "MALT")),
    handheld("Product/Bottle/Spirit/Gin", || flask(Teal, Navy, "GIN")),
    handheld("Product/Bottle/Spirit/Rum", || bottle(BottleBrown, Red, Manila, "RUM", 43, 265)),
    handheld("Product/Bottle/Spirit/Vodka", || bottle(Mist, Red, Paper, "VODKA", 38, 295)),
    handheld("Product/Bottle/Soda/Cola", || bottle(Coffee, Red, Pink, "COLA", 45, 300)),
    handheld("Product/Bottle/Soda/Orange", || bottle(Orange, Blue, Paper, "FIZZ", 45, 300)),
    handheld("Product/Bottle/Water", || bottle(Sky, Blue, Paper, "AQUA", 32, 215)),
    handheld("Product/Bottle/Milk", || bottle(China, Red, Sky, "MILK", 38, 205)),
    handheld("Product/Bottle/Oil", || bottle(Mustard, Forest, Lime, "OIL", 32, 260)),
    handheld("Product/Bottle/Ketchup", || bottle(Red, White, Cream, "SAUCE", 29, 185)),
    handheld("Product/Bottle/Syrup", || bottle(Ale, Black, Paper, "SYRUP", 36, 270)),
    handheld("Product/Bottle/Detergent", || bottle(Lime, Red, Paper, "SUDS", 34, 220)),
];

/// A word that just fits a width.
fn brand(ink: Swatch, words: &str, width: i32) -> Shape {
    text(ink, words, width * 5 / 4 / words.len().max(4) as i32)
}

fn tin(label: Swatch, contents: Swatch, words: &str, radius: i32, height: i32) -> Shape {
    let name = patch(Paper, radius * 2, radius * 3 / 5).front(brand(Black, words, radius * 3 / 2));
    let print = if height > 80 { name.up(height / 5) + spot(contents, height / 6).up(-height / 6) } else { name };
    painted(&[
        (Steel, &[(0, 0), (radius + 1, 0), (radius, 5)]),
        (label, &[(radius, height - 5)]),
        (Steel, &[(radius + 1, height), (radius - 2, height), (radius - 3, height - 3), (0, height - 3)]),
    ]) + print.wrapped(radius).up(height / 2)
}

fn can(paint: Swatch, words: &str, height: i32) -> Shape {
    painted(&[
        (Steel, &[(0, 0), (26, 0), (33, 8)]),
        (paint, &[(33, height - 14)]),
        (Steel, &[(27, height), (24, height - 3), (0, height - 3)]),
    ]) + patch(Paper, 34, height - 36).front(brand(paint, words, 76).roll(90)).wrapped(33).up(height / 2 - 2)
        + spot(Black, 7).flat().at(0, height - 3, 12)
}

fn jar(contents: Swatch, lid: Swatch, words: &str) -> Shape {
    painted(&[(contents, &[(0, 0), (33, 0), (38, 6), (38, 78), (31, 90)]), (lid, &[(35, 90), (35, 105), (0, 105)])])
        + patch(Cream, 74, 46).front(brand(Walnut, words, 56)).wrapped(38).up(42)
}

fn carton(card: Swatch, ink: Swatch, words: &str) -> Shape {
    slab(card, 76, 180, 76).front(patch(ink, 76, 54).front(brand(Paper, words, 66)).up(40) + spot(ink, 22).up(-40))
        + section(ink, 76, &[(-38, 180), (38, 180), (2, 212), (2, 226), (-2, 226), (-2, 212)])
}

fn packet(card: Swatch, ink: Swatch, words: &str, [width, height, depth]: [i32; 3]) -> Shape {
    let radius = width.min(height * 2 / 3) / 3;
    let print = patch(Paper, width - 14, height * 3 / 10)
        .front(brand(card, words, width.min(height) * 3 / 4))
        .up(height * 27 / 100)
        + spot(Paper, radius).front(spot(ink, radius * 3 / 4)).up(-height / 5);
    soft(card, width, height, depth, 2).front(print)
}

fn bag(paper: Swatch, ink: Swatch, words: &str) -> Shape {
    soft(paper, 110, 150, 72, 8).front(patch(ink, 92, 70).front(brand(Paper, words, 82)))
        + section(paper, 100, &[(-30, 148), (30, 148), (4, 172), (4, 190), (-4, 190), (-4, 172)])
}

fn crisps(foil: Swatch) -> Shape {
    section(
        foil,
        130,
        &[(-16, 0), (16, 0), (26, 30), (26, 130), (2, 168), (2, 180), (-2, 180), (-2, 168), (-26, 130), (-26, 30)],
    ) + (brand(Paper, "CRISPS", 112).up(110) + spot(Yellow, 28).up(62)).at(0, 0, 26)
}

fn bottle(glass: Swatch, cap: Swatch, label: Swatch, words: &str, radius: i32, height: i32) -> Shape {
    let y = |percent: i32| height * percent / 100;
    painted(&[
        (glass, &[(0, 0), (radius - 3, 0), (radius, 5), (radius, y(14))]),
        (label, &[(radius, y(46))]),
        (glass, &[(radius, y(57)), (radius * 4 / 5, y(66)), (15, y(75)), (13, y(89))]),
        (cap, &[(15, y(89)), (15, height), (0, height)]),
    ]) + (brand(Black, words, radius * 3 / 2).up(y(36)) + spot(cap, y(5)).up(y(22))).wrapped(radius)
}

fn flask(glass: Swatch, label: Swatch, words: &str) -> Shape {
    soft(glass, 84, 190, 66, 12)
        .front(patch(Cream, 58, 96).front(patch(label, 52, 90).front(brand(Cream, words, 46))))
        .under(painted(&[(glass, &[(0, 0), (22, 0), (14, 16), (14, 48)]), (Brass, &[(16, 48), (16, 74), (0, 74)])]))
}
