/** `m:ss` or `h:mm:ss`, as players show it. It is never rounded up, so that it is not past the sound that it names. */
export function clockTime(seconds: number, decimals = 0): string {
  const units = Math.floor(Math.max(0, seconds) * 10 ** decimals + 1e-6);
  const minutes = Math.floor(units / 10 ** decimals / 60);
  const rest = (units / 10 ** decimals - 60 * minutes).toFixed(decimals).replace(/^\d(?!\d)/, '0$&');
  if (minutes < 60) return `${minutes}:${rest}`;
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')}:${rest}`;
}

/** Seconds within the first minute, and a clock time after it. */
export const axisTime = (seconds: number, decimals: number): string =>
  seconds < 60 ? `${seconds.toFixed(decimals)} s` : clockTime(seconds, decimals);
