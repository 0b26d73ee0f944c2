//! Seats and beds.

use super::{joinery::*, tables::stem};
use crate::shape::*;

pub const PIECES: &[Entry] = &[
    standing("Seat/Chair/Oak", || chair(Oak, Oak)),
    standing("Seat/Chair/Painted", || chair(Sage, Pine)),
    standing("Seat/Chair/Pub", || chair(Walnut, Burgundy)),
    standing("Seat/Chair/Library", || chair(Walnut, Forest)),
    standing("Seat/Chair/Cafe", || bentwood(Charcoal, Manila)),
    standing("Seat/Chair/Bistro", || bentwood(Red, Red)),
    standing("Seat/Chair/Stacking", || stacking_chair(Blue)),
    standing("Seat/Office/Blue", || office_chair(Blue)),
    standing("Seat/Office/Black", || office_chair(Charcoal)),
    standing("Seat/Office/Orange", || office_chair(Terracotta)),
    standing("Seat/Stool/Bar", || stool(Walnut, Brass, Burgundy, 760)),
    standing("Seat/Stool/Low", || stool(Walnut, Brass, Burgundy, 470)),
    standing("Seat/Stool/Workshop", || stool(Iron, Iron, Pine, 640)),
    standing("Seat/Stool/Cafe", || stem(Steel, 190, 700).under(drum(Red, 180, 60))),
    standing("Seat/Bench/Plain", || legs(Oak, 1500, 420, 380, 50).under(block(Oak, 1500, 35, 380))),
    standing("Seat/Bench/Pub", || settle(Walnut, Burgundy)),
    standing("Seat/Bench/Cafe", || settle(Oak, Mustard)),
    standing("Seat/Bench/Waiting", || stacking_chair(Navy).row(3, 560) + slab(Iron, 1500, 30, 60).up(390)),
    standing("Seat/Sofa/Teal", || sofa(Teal, 3) + cushion(Mustard).at(-680, 0, 0) + cushion(Linen).at(680, 0, 0)),
    standing("Seat/Sofa/Leather", || sofa(Chestnut, 2)),
    standing("Seat/Armchair/Mustard", || sofa(Mustard, 1)),
    standing("Seat/Armchair/Leather", || sofa(Burgundy, 1)),
    standing("Bed/Double", || bed(Oak, Teal, 1500, 2)),
    standing("Bed/Single", || bed(White, Terracotta, 950, 1)),
    standing("Bed/Mattress", || bedding(Slate, 950, 1)),
    standing("Bed/Bunk", || block(Concrete, 1900, 380, 750).under(soft(Blue, 1840, 80, 700, 25))).tagged(&["cell"]),
];

fn chair(wood: Swatch, pad: Swatch) -> Shape {
    let back = block(wood, 34, 450, 30).row(2, 360)
        + block(wood, 410, 80, 38).up(380)
        + slab(wood, 340, 35, 18).up(110)
        + slab(wood, 40, 240, 12).row(3, 85).up(142);
    legs(wood, 436, 425, 430, 38) + soft(pad, 430, 35, 420, 10).at(0, 425, 5) + back.pitch(-7).at(0, 420, -180)
}

fn bentwood(wood: Swatch, cane: Swatch) -> Shape {
    let arch = [(-160, 3, -200), (-150, 440, -140), (-180, 720, -200), (-130, 840, -222), (0, 880, -230)];
    let inner = [(-55, 440, -175), (-85, 700, -205), (-55, 780, -215), (0, 800, -218)];
    drum(wood, 205, 35).top(spot(cane, 170)).up(425)
        + (tube(wood, 14, &arch) + tube(wood, 10, &inner) + tube(wood, 14, &[(165, 3, 165), (125, 430, 120)])).pair()
        + hoop(wood, 200, 9).up(260)
}

fn stacking_chair(shell: Swatch) -> Shape {
    let side = tube(Steel, 11, &[(210, 0, 220), (200, 400, 190), (200, 420, 160), (200, 420, -170), (210, 0, -240)]);
    (side + tube(Steel, 11, &[(170, 420, -180), (170, 720, -245)])).pair()
        + soft(shell, 450, 36, 430, 14).up(424)
        + soft(shell, 440, 240, 30, 12).pitch(-10).at(0, 590, -205)
}

fn office_chair(cloth: Swatch) -> Shape {
    let spoke = tube(Black, 17, &[(0, 125, 0), (0, 72, 285)]) + rod(Black, 28, 36).roll(90).at(18, 28, 280);
    let arm = tube(Black, 12, &[(200, 430, -30), (262, 460, -30), (262, 620, -30)])
        + soft(Black, 55, 26, 230, 9).at(262, 612, -10);
    spoke.around(5)
        + rod(Steel, 24, 320).up(100)
        + soft(cloth, 480, 80, 470, 30).up(415)
        + tube(Black, 22, &[(0, 400, 0), (0, 400, -220), (0, 470, -275), (0, 760, -305)])
        + soft(cloth, 450, 460, 70, 30).taper(100, 86).pitch(-7).at(0, 550, -235)
        + arm.pair()
}

fn stool(legs: Swatch, rail: Swatch, pad: Swatch, height: i32) -> Shape {
    tube(legs, 18, &[(145, 3, 145), (95, height - 70, 95)]).four()
        + hoop(rail, 182, 11).up(height / 3)
        + drum(legs, 170, 30).under(drum(pad, 180, 50)).up(height - 80)
}

fn settle(wood: Swatch, cloth: Swatch) -> Shape {
    block(wood, 1760, 370, 480).under(soft(cloth, 1740, 90, 500, 30))
        + block(wood, 1760, 1050, 40).at(0, 0, -265)
        + soft(cloth, 215, 520, 80, 30).row(8, 217).pitch(-5).at(0, 470, -180)
        + section(wood, 40, &[(-290, 0), (260, 0), (260, 600), (200, 660), (-90, 680), (-190, 1080), (-290, 1080)])
            .row(2, 1800)
}

fn sofa(cloth: Swatch, seats: i32) -> Shape {
    let width = seats * 600;
    rod(Walnut, 28, 110).taper(65, 100).at(width / 2 + 70, 0, 340).four()
        + soft(cloth, width + 60, 190, 820, 25).up(105)
        + soft(cloth, width + 100, 660, 160, 50).at(0, 110, -360)
        + soft(cloth, 180, 500, 870, 55).row(2, width + 180).up(105)
        + soft(cloth, 596, 150, 660, 45).row(seats, 600).at(0, 290, 110)
        + soft(cloth, 590, 440, 190, 65).row(seats, 600).pitch(-12).at(0, 420, -190)
}

fn cushion(cloth: Swatch) -> Shape {
    soft(cloth, 360, 360, 130, 55).pitch(-24).at(0, 440, 20)
}

/// A made-up mattress, with its head to -Z.
fn bedding(cover: Swatch, width: i32, pillows: i32) -> Shape {
    soft(Linen, width, 200, 2000, 40)
        + soft(cover, width + 50, 200, 1420, 55).at(0, 45, 305)
        + soft(White, width + 64, 200, 260, 55).at(0, 60, -330)
        + soft(White, 600, 130, 380, 55).row(pillows, 690).pitch(12).at(0, 195, -760)
}

fn bed(wood: Swatch, cover: Swatch, width: i32, pillows: i32) -> Shape {
    let end =
        |height: i32| block(wood, 60, height, 60).row(2, width + 20) + block(wood, width, height - 220, 34).up(180);
    block(wood, width + 50, 140, 2040).up(170)
        + end(1050).at(0, 0, -1040)
        + end(520).at(0, 0, 1050)
        + bedding(cover, width, pillows).up(300)
        + soft(Mustard, width + 70, 190, 400, 55).at(0, 368, 700)
}
