import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Settings } from '../settings.js';
import type { PageProps } from './props.js';

export function SettingsForm({ workspace: { settings } }: PageProps): JSX.Element {
  const { only, removeMarkers, keep } = settings.value;
  // The slider shows its value while it is dragged, and the transcript is parsed again when it is let go.
  const [threshold, setThreshold] = useState(settings.value.threshold);
  const [keptText, setKeptText] = useState(keep.join(', '));
  const change = (changes: Partial<Settings>): void =>
    void (settings.value = { ...settings.value, ...changes });
  const phrasesIn = (text: string): string[] =>
    text
      .split(',')
      .map((phrase) => phrase.trim())
      .filter(Boolean);
  return (
    <>
      <label>
        Remove
        <select
          value={only ?? ''}
          onChange={(event) => change({ only: (event.currentTarget.value || undefined) as Settings['only'] })}
        >
          <option value="">Fillers and corrected words</option>
          <option value="fillers">Fillers only</option>
          <option value="repairs">Corrected words only</option>
        </select>
      </label>
      <label class="tick">
        <input
          type="checkbox"
          checked={removeMarkers}
          onChange={(event) => change({ removeMarkers: event.currentTarget.checked })}
        />
        Also “well”, “you know” and the like
      </label>
      <label>
        Threshold: {threshold.toFixed(2)}. Higher removes less.
        <input
          type="range"
          min={0.05}
          max={0.95}
          step={0.05}
          value={threshold}
          onInput={(event) => setThreshold(event.currentTarget.valueAsNumber)}
          onChange={(event) => change({ threshold: event.currentTarget.valueAsNumber })}
        />
      </label>
      <label>
        Never remove (with commas between)
        <input
          type="text"
          value={keptText}
          onInput={(event) => setKeptText(event.currentTarget.value)}
          onChange={(event) => change({ keep: phrasesIn(event.currentTarget.value) })}
        />
      </label>
      <p class="note">Your own decisions are kept.</p>
    </>
  );
}
