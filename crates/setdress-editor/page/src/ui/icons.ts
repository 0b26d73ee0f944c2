// Line drawings on a grid of 24.

const STROKES = {
  House: "M4 21V9l8-6 8 6v12zM10 21v-5h4v5M8 11h2M14 11h2",
  Cottage: "M2 13l5-6h10l5 6zM4 13v7h16v-7M8 20v-4h3v4M15 16h2M15 7V4",
  Shop: "M3 10l2-6h14l2 6a3 3 0 01-6 0 3 3 0 01-6 0 3 3 0 01-6 0M5 13v8h14v-8M13 21v-5h3v5",
  Room: "M3 7l9-4 9 4v9l-9 5-9-5zM12 3v9l-9 4M12 12l9 4",
  Door: "M7 21V3h10v18M4 21h16M14 12v1",
  Window: "M6 4h12v15H6zM12 4v15M6 11h12M4 19h16",
  Dormer: "M2 20L6 6h3M22 20L18 6h-3M2 20h20M8 17v-7l4-4 4 4v7zM12 12v3",
  Path: "M5 21c0-8 9-6 8-12l-1-6M14 21c0-6 6-7 4-13l-2-5",
  Pond: "M3 13c0-6 8-8 12-6s7 3 6 7-6 5-10 4-8 0-8-5M8 13q2-2 4 0t4 0",
  Flowers: "M12 21v-8M12 19q4 0 6-4-4 0-6 4M7 4l2.5 2L12 3l2.5 3L17 4v4a5 5 0 01-10 0z",
  Tree: "M12 21v-9M12 16l3-3M9 17a5 5 0 01-3-8 6 6 0 0112 0 5 5 0 01-3 8",
  Lamp: "M12 12v9M9 21h6M8 6h8l-1.5 6h-5zM8 6l4-3 4 3",
  Flag: "M6 21V3M6 4h13l-3 4 3 4H6",
  Well: "M3 8l9-5 9 5zM7 8v7M17 8v7M5 15h14v6H5zM12 8v4",
  Stall: "M3 9l2-5h14l2 5zM5 9v12M19 9v12M5 16h14M9 16a1.5 2 0 013 0 1.5 2 0 013 0",
  Garden: "M3 20h18M7 20v-6q-4 0-4-4 4 0 4 4M16 20v-9q-4 0-4-5 4 0 4 5 0-4 5-4 0 5-5 5",
  Woodpile: "M4 17a4 4 0 108 0 4 4 0 10-8 0M12 17a4 4 0 108 0 4 4 0 10-8 0M8 10a4 4 0 108 0 4 4 0 10-8 0",
  Cart: "M2 8h15v6h-4M5 14H2V8M17 12l5-3M5 16a4 4 0 108 0 4 4 0 10-8 0M9 16h.1",
};

export type Icon = keyof typeof STROKES;

export function icon(name: Icon): SVGElement {
  const make = (tag: string) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [svg, path] = [make("svg"), make("path")];
  svg.setAttribute("viewBox", "0 0 24 24");
  path.setAttribute("d", STROKES[name]);
  svg.append(path);
  return svg;
}
