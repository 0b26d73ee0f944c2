#!/bin/sh
# Draws the pictures in this folder from the built-in demos:
#
#     sh docs/images/make.sh
#
# It runs `setdress` from the PATH, or the program whose full path is in SETDRESS.
set -eu
images=$(cd "$(dirname "$0")" && pwd)
setdress=${SETDRESS:-setdress}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# draw PICTURE DEMO [OPTION]...
draw() {
    picture=$1 demo=$2
    shift 2
    "$setdress" demo "$demo" --size 900x640 --quality fine "$@" >/dev/null
    mv "setdress-demo/$demo.png" "$images/$picture.png"
    echo "$images/$picture.png"
}

draw pub pub
draw village village --eye -1.5,3.4,32.5 --look -2,1.8,8
draw ivy village --eye 25,2.5,-2 --look 15,3,-10
draw squat squat
draw bank bank
draw close-up pub --focus 'pub/bar/counter/bar:Product/BeerPump/Triple#0' --view 20,19 --zoom 0.25

# The same room without its props: this mod's one rule comes last, takes every level and puts nothing there.
mkdir -p bare/Rooms/Dressing
cat >bare/Rooms/Dressing/bare.uldressing <<'LUA'
return { VENUES = { "grocer" }, RULES = {
	{ ID = "bare", ON = { "Counter", "Display", "Table" }, LEVEL = "all", COUNT = 0, PROPS = { LEAD = "Product" } },
} }
LUA
draw before grocer --mod bare
draw after grocer
