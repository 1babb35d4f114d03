// Turns the server's grid of log densities into a picture and into marginal densities.

const BANDS = [[255, 255, 255], [240, 246, 251], [220, 235, 247], [197, 221, 240], [171, 206, 233], [143, 189, 223]];
const LINE = [84, 143, 189];

/** Returns a square canvas with a band of colour between each two contours, and a smooth line along each. */
export function paintRelief({side, heights, levels}, pixels) {
  const heightAt = (x, y) => {
    const u = x / (pixels + 1) * (side - 1), v = (pixels - y) / (pixels + 1) * (side - 1);
    const column = Math.floor(u), row = Math.floor(v), at = row * side + column;
    const below = heights[at] + (u - column) * (heights[at + 1] - heights[at]);
    const above = heights[at + side] + (u - column) * (heights[at + side + 1] - heights[at + side]);
    return below + (v - row) * (above - below);
  };
  const image = new ImageData(pixels, pixels);
  for (let y = 0; y < pixels; y++) {
    for (let x = 0; x < pixels; x++) {
      const height = heightAt(x, y);
      const across = heightAt(x + 1, y) - height, down = heightAt(x, y + 1) - height;
      let band = 0, nearest = Infinity;
      for (const level of levels) {
        band += height >= level ? 1 : 0;
        nearest = Math.min(nearest, Math.abs(height - level));
      }
      const pixelsToContour = nearest / (Math.sqrt(across * across + down * down) + 1e-12);
      const ink = 0.6 * Math.max(0, 1 - pixelsToContour / devicePixelRatio);
      const at = 4 * (y * pixels + x);
      for (let c = 0; c < 3; c++) image.data[at + c] = BANDS[band][c] + ink * (LINE[c] - BANDS[band][c]);
      image.data[at + 3] = 255;
    }
  }
  const canvas = Object.assign(document.createElement('canvas'), {width: pixels, height: pixels});
  canvas.getContext('2d').putImageData(image, 0, 0);
  return canvas;
}

/** Returns the densities of x and of y within the view, whose side counts as 1. */
export function marginals({side, heights, levels}) {
  const sums = [new Array(side).fill(0), new Array(side).fill(0)];
  heights.forEach((height, at) => {
    const density = Math.exp(height - levels.at(-1));
    sums[0][at % side] += density;
    sums[1][Math.floor(at / side)] += density;
  });
  const total = sums[0].reduce((a, b) => a + b);
  return sums.map(axis => axis.map(sum => sum / total * side));
}
