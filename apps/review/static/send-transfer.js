// Carries files to the computer a chunk at a time, and keeps trying through cuts and restarts.

const MS_STALLED = 20_000; // A phone that leaves the Wi-Fi gets no error, only silence.
const MS_BETWEEN_TRIES = [500, 1000, 2000, 3000];
const BYTES_CHECKED_A_MS = 20_000; // The computer reads a whole file again before it answers for the last chunk.

// The computer will not take something. Unless `endsAll`, the other files can still go.
export class Refusal extends Error {
  constructor(message, endsAll) {
    super(message);
    this.endsAll = endsAll;
  }
}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export class Transfer {
  // `onTrouble` is told why it is waiting, and is told "" once it no longer is.
  constructor(chunkBytes, signal, onTrouble) {
    Object.assign(this, { chunkBytes, signal, onTrouble });
  }

  // Gives the file as the computer knows it, which is the same however often it is chosen.
  async describe(file) {
    const hashes = [];
    for (let offset = 0; offset < file.size; offset += this.chunkBytes) {
      hashes.push(await crypto.subtle.digest("SHA-256", await this.#read(file, offset)));
    }
    const whole = new Uint8Array(await crypto.subtle.digest("SHA-256", await new Blob(hashes).arrayBuffer()));
    const checksum = Array.from(whole, (byte) => byte.toString(16).padStart(2, "0")).join("");
    // Some galleries give a name without its ending.
    const ending = file.name.includes(".") ? "" : `.${file.type.split("/").pop().replace("quicktime", "mov")}`;
    return { name: file.name + ending, size: file.size, checksum };
  }

  // The computer says each time how much it holds, and the next chunk starts there.
  async send(file, described, onProgress) {
    const post = (offset, body) => {
      const path = `chunk?${new URLSearchParams({ ...described, offset })}`;
      const onSent = body ? (bytes) => onProgress(offset + bytes) : undefined;
      return this.ask(path, body, onSent, offset + this.chunkBytes >= file.size ? file.size / BYTES_CHECKED_A_MS : 0);
    };
    let answer = await post(0, null);
    while (!answer.hasArrived) answer = await post(answer.held, await this.#read(file, answer.held));
  }

  async ask(path, body, onSent = () => {}, msOfWork = 0) {
    for (let tries = 0; ; tries++) {
      this.signal.throwIfAborted();
      const { status, response } = await this.#post(`/_send/${path}`, body, onSent, msOfWork);
      this.signal.throwIfAborted();
      if (status === 401 || status === 403) throw new Refusal(tr("This device may no longer send photos."), true);
      if (status === 200 || status === 507 || (status >= 400 && status < 500)) {
        this.onTrouble("");
        if (status === 200) return response;
        throw new Refusal(response?.error ?? tr("the computer refused it"), status === 507);
      }
      const cause = response?.error ?? tr("The computer cannot be reached. Is Lifelog open there, and this device on the home Wi-Fi and still paired?");
      this.onTrouble(tr("{cause} This page will go on by itself.", { cause }));
      await pause(MS_BETWEEN_TRIES[tries] ?? MS_BETWEEN_TRIES.at(-1));
    }
  }

  // A file that cannot be read would otherwise look like a cut, and be tried for ever.
  async #read(file, offset) {
    this.signal.throwIfAborted();
    try {
      return await file.slice(offset, offset + this.chunkBytes).arrayBuffer();
    } catch {
      throw new Refusal(tr("this device could not read it; please choose it again"), false);
    }
  }

  // Not fetch, which tells nothing of an upload's progress. A status of 0 is a cut.
  #post(url, body, onSent, msOfWork) {
    return new Promise((resolve) => {
      const request = new XMLHttpRequest();
      const abort = () => request.abort();
      let timer;
      const allow = (ms) => {
        clearTimeout(timer);
        timer = setTimeout(abort, ms);
      };
      request.upload.onprogress = ({ loaded, total }) => {
        allow(MS_STALLED + (loaded === total ? msOfWork : 0));
        onSent(loaded);
      };
      request.onloadend = () => {
        clearTimeout(timer);
        this.signal.removeEventListener("abort", abort);
        resolve(request);
      };
      this.signal.addEventListener("abort", abort);
      request.open("POST", url);
      request.responseType = "json";
      request.send(body);
      allow(MS_STALLED);
    });
  }
}
