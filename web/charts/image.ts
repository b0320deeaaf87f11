// A chart as a PNG, as it is drawn now.
const SHARPNESS = 2;
const MARGIN = 12;
const PAINT = [
  "color",
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-width",
  "stroke-opacity",
  "stroke-dasharray",
  "stroke-linejoin",
  "opacity",
  "font-family",
  "font-size",
  "font-weight",
  "text-anchor",
];

/** An image sees none of the page's styles, so each element takes its own along. */
async function standalone(svg: SVGSVGElement): Promise<HTMLImageElement> {
  const copy = svg.cloneNode(true) as SVGSVGElement;
  const copies = [copy, ...copy.querySelectorAll<SVGElement>("*")];
  [svg, ...svg.querySelectorAll("*")].forEach((element, n) => {
    const style = getComputedStyle(element);
    for (const name of PAINT) copies[n]?.style.setProperty(name, style.getPropertyValue(name));
  });
  const { width, height } = svg.getBoundingClientRect();
  copy.setAttribute("width", `${width}`);
  copy.setAttribute("height", `${height}`);
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
  await image.decode();
  return image;
}

export async function imageOf(chart: Element): Promise<Blob> {
  const layers = [chart, ...chart.querySelectorAll("svg:not(svg svg)")].filter(
    (each) => each instanceof SVGSVGElement,
  );
  const frame = chart.getBoundingClientRect();
  const canvas = document.createElement("canvas");
  canvas.width = SHARPNESS * (frame.width + 2 * MARGIN);
  canvas.height = SHARPNESS * (frame.height + 2 * MARGIN);
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.fillStyle = getComputedStyle(chart.closest(".card") ?? document.body).backgroundColor;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(SHARPNESS, SHARPNESS);
  for (const layer of layers) {
    const { x, y, width, height } = layer.getBoundingClientRect();
    pen.drawImage(
      await standalone(layer),
      MARGIN + x - frame.x,
      MARGIN + y - frame.y,
      width,
      height,
    );
  }
  return new Promise((resolve, reject) => canvas.toBlob((png) => (png ? resolve(png) : reject())));
}
