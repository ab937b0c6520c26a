/** To the three decimals that the tools print. */
export const rounded = (value: number): number => Math.round(value * 1000) / 1000;
