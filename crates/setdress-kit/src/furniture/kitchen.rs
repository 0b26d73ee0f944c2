//! Kitchen units and appliances. Worktops are 90 cm high and 62 cm deep, and butt together.

use super::joinery::*;
use crate::shape::*;

pub const PIECES: &[Entry] = &[
    standing("Counter/Kitchen/Door", || unit(600) + door(600)),
    standing("Counter/Kitchen/Drawers", || unit(600) + drawers(600)),
    standing("Counter/Kitchen/Long", || unit(1200) + door(600).at(-300, 0, 0) + drawers(600).at(300, 0, 0)),
    standing("Counter/Kitchen/Sink", sink),
    standing("Counter/Kitchen/Island", || unit(1500) + drawers(500).row(3, 500)),
    hung("Storage/WallCabinet/Kitchen", || {
        case(Sage, 884, 680, 320, &[30, 350]) + doors(Sage, Sage, 884, 650, 90).at(0, 0, 160)
    }),
    hung("Storage/WallCabinet/Glazed", || {
        case(White, 884, 680, 320, &[30, 350]) + doors(White, Pane, 884, 650, 90).at(0, 0, 160)
    }),
    standing("Appliance/Cooker", cooker),
    standing("Appliance/Fridge", fridge),
    standing("Appliance/WashingMachine", washing_machine),
    hung("Appliance/CookerHood", || {
        block(Steel, 600, 50, 480).under(slab(Steel, 590, 180, 470).taper(100, 45))
            + slab(Steel, 260, 560, 340).at(0, 120, -70)
    }),
    standing("Appliance/WaterCooler", water_cooler),
    standing("Appliance/Photocopier", photocopier),
];

fn carcass(width: i32, height: i32) -> Shape {
    slab(Charcoal, width, 100, 500).at(0, 0, -60) + slab(Sage, width, height - 100, 570).at(0, 100, -25)
}

fn unit(width: i32) -> Shape {
    carcass(width, 860) + block(Oak, width, 40, 620).up(860)
}

fn door(width: i32) -> Shape {
    (panel(Sage, Sage, width, 750) + pull(Brass).at(0, 718, 20)).at(0, 104, 260)
}

fn drawers(width: i32) -> Shape {
    drawer(Sage, width, 250, pull(Brass)).tiers(3, 250).at(0, 104, 260)
}

/// A white basin set between two lengths of worktop.
fn sink() -> Shape {
    let wing = slab(Sage, 310, 200, 570).at(0, 660, -25) + block(Oak, 310, 40, 620).up(860) + door(310);
    let tap = tube(Brass, 12, &[(0, 0, 0), (0, 220, 0), (0, 280, 40), (0, 290, 110), (0, 250, 170), (0, 200, 180)])
        + drum(Brass, 22, 60).row(2, 180);
    carcass(1200, 660)
        + wing.row(2, 890)
        + tray(China, 580, 234, 490, 28).at(0, 660, 65)
        + spot(Steel, 36).flat().at(0, 688, 65)
        + slab(Sage, 580, 200, 130).under(block(Oak, 580, 40, 130)).at(0, 660, -245)
        + tap.at(0, 900, -240)
        + doors(Sage, Sage, 580, 550, 480).at(0, 104, 260)
}

fn cooker() -> Shape {
    let ring = spot(Grey, 96).front(spot(Black, 84).front(spot(Iron, 40)));
    let oven = patch(Display, 420, 270).up(-20) + bow(Steel, 10, 460, 42).up(200);
    block(Cream, 600, 880, 580).under(block(Charcoal, 600, 20, 590).top(ring.at(145, 140, 0).pair().tiers(2, -280)))
        + drawer(Cream, 580, 520, oven).at(0, 220, 290)
        + drawer(Cream, 580, 170, pull(Steel)).at(0, 45, 290)
        + knob(Black, 19, 24).row(5, 105).at(0, 810, 290)
}

fn fridge() -> Shape {
    let door =
        |height, grip| soft(Cream, 620, height, 70, 22).front(bow(Steel, 10, 260, 45).roll(90).at(-245, grip, 0));
    let notes = patch(Paper, 130, 170).front(writing(Slate, 90, 5, 22) + spot(Red, 13).up(72)).roll(6)
        + patch(Yellow, 76, 76).at(-150, -120, 0);
    slab(Charcoal, 570, 50, 540).under(soft(Cream, 620, 1700, 580, 22))
        + (door(600, 110).up(60) + door(1070, -300).up(675)).at(0, 0, 320)
        + notes.at(110, 1430, 355)
}

fn washing_machine() -> Shape {
    let porthole =
        painted(&[(Steel, &[(0, 0), (205, 0), (195, 30), (155, 34)]), (Display, &[(135, 12), (0, 12)])]).pitch(90);
    let controls = knob(Steel, 34, 22) + patch(Mist, 170, 76).at(-180, 0, 0) + patch(Phosphor, 110, 40).at(170, 0, 0);
    soft(White, 600, 860, 590, 12).front(porthole.up(-40) + controls.up(340))
}

fn water_cooler() -> Shape {
    let taps =
        patch(Slate, 220, 220).front(slab(Blue, 30, 50, 40).at(-50, 30, 20) + slab(Red, 30, 50, 40).at(50, 30, 20));
    let bottle = painted(&[
        (Sky, &[(0, 0), (40, 0), (45, 40), (130, 100), (130, 190), (122, 205), (130, 220), (130, 300)]),
        (Glass, &[(130, 390), (105, 420), (0, 420)]),
    ]);
    soft(White, 320, 950, 320, 16).under(bottle) + taps.at(0, 740, 160)
}

fn photocopier() -> Shape {
    block(Putty, 600, 640, 580)
        .under(slab(Charcoal, 540, 140, 520))
        .under(block(Putty, 620, 150, 590))
        .under(block(Slate, 590, 36, 520))
        + drawer(White, 570, 190, patch(Slate, 180, 28).up(45)).tiers(3, 194).at(0, 40, 290)
        + block(Slate, 330, 24, 120)
            .top(patch(Screen, 150, 80).at(-50, 0, 0) + spot(Lime, 22).at(100, 0, 0))
            .pitch(20)
            .at(100, 880, 335)
        + block(Slate, 240, 10, 330).under(slab(Paper, 210, 8, 297)).roll(-14).at(-385, 690, 0)
}
