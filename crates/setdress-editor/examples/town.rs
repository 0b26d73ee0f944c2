//! Prints the scene of a town of so many houses: `cargo run -p setdress-editor --example town 1000 > town.json`.

fn main() {
    let houses = std::env::args().nth(1).and_then(|count| count.parse().ok()).expect("give the number of houses");
    print!("{}", setdress::scene_file::scene_to_json(&setdress_bench::town(houses, 1)));
}
