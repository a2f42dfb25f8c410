// Takes the place of the package when-exit in the bundle. That one answers a signal by ending the process at once,
// which would leave the browser open and a batch's row in doubt.
export default function whenExit(callback: () => void): void {
  process.once('exit', callback);
}
