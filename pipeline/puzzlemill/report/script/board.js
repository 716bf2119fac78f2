// A Letter Boxed board, and a solution traced on it.

import { make } from "./dom.js";

export function boardDrawing(archive, sides, solution) {
  // Two sides face each other across a square; more make a regular polygon with its first side on top.
  const corners = sides.length === 2 ? 4 : sides.length;
  const corner = (i) => {
    const angle = (2 * i - 1) * Math.PI / corners - Math.PI / 2;
    return [62 * Math.cos(angle), 62 * Math.sin(angle)];
  };
  const places = new Map();
  const letters = sides.flatMap((side, number) => {
    const edge = sides.length === 2 ? 2 * number : number;
    const [[x1, y1], [x2, y2]] = [corner(edge), corner(edge + 1)];
    const outward = 2 * edge * Math.PI / corners - Math.PI / 2;
    return [...archive.capitals(side)].map((letter, i, all) => {
      const along = (i + 0.5) / all.length;
      const [x, y] = [x1 + (x2 - x1) * along, y1 + (y2 - y1) * along];
      places.set(letter, [x, y]);
      const label = { x: x + 14 * Math.cos(outward), y: y + 14 * Math.sin(outward) };
      return [
        make("circle", { cx: x, cy: y, r: 3.5 }),
        make("text", { ...label, "text-anchor": "middle", "dominant-baseline": "central" }, letter),
      ];
    });
  });
  const stopsOf = (word) => [...archive.capitals(word)].map((letter) => places.get(letter)).filter(Boolean);
  const arrow = ([x1, y1], [x2, y2]) => {
    const angle = Math.atan2(y2 - y1, x2 - x1) * 180 / Math.PI;
    const transform = `translate(${x1 + 0.7 * (x2 - x1)} ${y1 + 0.7 * (y2 - y1)}) rotate(${angle})`;
    return make("path.mark", { d: "M4 0l-7 3v-6z", transform });
  };
  const trace = (stops, i) =>
    make(
      `g.series${i % 8}`,
      make(i % 2 ? "polyline.line.dashed" : "polyline.line", { points: stops.join(" ") }),
      stops.slice(1).map((stop, at) => arrow(stops[at], stop)),
      i === 0 && stops[0] && make("circle.start", { cx: stops[0][0], cy: stops[0][1], r: 6.5 }),
    );
  const reach = corners === 4 ? 68 : 84;
  const viewBox = `${-reach} ${-reach} ${2 * reach} ${2 * reach}`;
  return make("svg.board", { viewBox, role: "img", "aria-label": sides.join("-") }, [
    make("polygon", { points: Array.from({ length: corners }, (_, i) => corner(i)).join(" ") }),
    solution.map(stopsOf).map(trace),
    letters,
  ]);
}
