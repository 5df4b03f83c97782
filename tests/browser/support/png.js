// Writes and reads PNG files, for tests of what is drawn. An image is `{ width, height, data }`, in RGBA.
import { crc32, deflateSync, inflateSync } from "node:zlib";

const signature = Buffer.from("89504e470d0a1a0a", "hex");
const colourTypes = { rgb: 2, rgba: 6 };

function chunk(type, content) {
  const bytes = Buffer.alloc(content.length + 12);
  bytes.writeUInt32BE(content.length);
  bytes.write(type, 4);
  bytes.set(content, 8);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

export function encodePng({ width, height, data }) {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, colourTypes.rgba, 0, 0, 0]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  const stride = width * 4;
  const rows = new Uint8Array((stride + 1) * height);
  for (let y = 0; y < height; y++)
    rows.set(data.subarray(y * stride, (y + 1) * stride), y * (stride + 1) + 1);
  const content = [chunk("IHDR", header), chunk("IDAT", deflateSync(rows)), chunk("IEND", Buffer.of())];
  return Buffer.concat([signature, ...content]);
}

/** What a row's filter predicts for a byte. */
function predicted(filter, left, up, corner) {
  if (filter < 3) return filter === 0 ? 0 : filter === 1 ? left : up;
  if (filter === 3) return (left + up) >> 1;
  const [fromLeft, fromUp] = [Math.abs(up - corner), Math.abs(left - corner)];
  const fromCorner = Math.abs(left + up - 2 * corner);
  return fromLeft <= fromUp && fromLeft <= fromCorner ? left : fromUp <= fromCorner ? up : corner;
}

/** Reads a file that has 8 bits for each channel of RGB or RGBA. */
export function decodePng(file) {
  const [width, height] = [file.readUInt32BE(16), file.readUInt32BE(20)];
  const channels = file[25] === colourTypes.rgba ? 4 : file[25] === colourTypes.rgb ? 3 : 0;
  if (file[24] !== 8 || channels === 0 || file[28] !== 0) throw new Error("the PNG is not plain RGB or RGBA");
  const compressed = [];
  for (let at = signature.length; at < file.length; at += file.readUInt32BE(at) + 12) {
    if (file.toString("latin1", at + 4, at + 8) === "IDAT")
      compressed.push(file.subarray(at + 8, at + 8 + file.readUInt32BE(at)));
  }
  const rows = inflateSync(Buffer.concat(compressed));
  const data = new Uint8Array(width * height * 4).fill(255);
  let from = 0;
  for (let y = 0; y < height; y++) {
    const filter = rows[from++];
    for (let x = 0; x < width; x++) {
      for (let at = (y * width + x) * 4, end = at + channels; at < end; at++) {
        const left = x > 0 ? data[at - 4] : 0;
        const up = y > 0 ? data[at - width * 4] : 0;
        const corner = x > 0 && y > 0 ? data[at - width * 4 - 4] : 0;
        data[at] = rows[from++] + predicted(filter, left, up, corner);
      }
    }
  }
  return { width, height, data };
}
