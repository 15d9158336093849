import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** Rows have one height, so that only those in view need to exist. */
const ROW_PX = 60;
const SPARE_ROWS = 5;
const PAGE_ROWS = 10;

interface PickerProps<Item> {
  label: string;
  items: Item[];
  selected: Item | undefined;
  onSelect(item: NoInfer<Item>): void;
  children(item: Item): ComponentChildren;
}

/** A list of any length with one selected row. It is one stop for Tab, and arrows move within it. */
export function Picker<Item>({ label, items, selected, onSelect, children }: PickerProps<Item>) {
  const box = useRef<HTMLDivElement>(null);
  const [scrollTop, setScrollTop] = useState(0);
  const at = selected === undefined ? -1 : items.indexOf(selected);
  const first = Math.max(0, Math.floor(scrollTop / ROW_PX) - SPARE_ROWS);
  const shown = items.slice(first, first + Math.ceil(screen.height / ROW_PX) + 2 * SPARE_ROWS);

  useLayoutEffect(() => {
    const list = box.current;
    if (!list || at < 0) return;
    const least = (at + 1) * ROW_PX - list.clientHeight;
    list.scrollTop = Math.min(at * ROW_PX, Math.max(least, list.scrollTop));
    setScrollTop(list.scrollTop);
  }, [at]);

  function onKeyDown(event: KeyboardEvent): void {
    const step = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: PAGE_ROWS,
      PageUp: -PAGE_ROWS,
      End: items.length,
      Home: -items.length,
    }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const item = items[Math.max(0, Math.min(items.length - 1, at + step))];
    if (item !== undefined) onSelect(item);
  }

  return (
    <div
      ref={box}
      class="picker"
      role="listbox"
      tabIndex={0}
      aria-label={label}
      aria-activedescendant={at >= first && at < first + shown.length ? `row-${at}` : undefined}
      onKeyDown={onKeyDown}
      onScroll={(event) => setScrollTop(event.currentTarget.scrollTop)}
    >
      <div style={{ height: `${items.length * ROW_PX}px`, paddingTop: `${first * ROW_PX}px` }}>
        {shown.map((item, offset) => (
          // biome-ignore lint/a11y: the list holds the focus and takes the keys.
          <div
            key={first + offset}
            id={`row-${first + offset}`}
            role="option"
            aria-selected={item === selected}
            aria-posinset={first + offset + 1}
            aria-setsize={items.length}
            style={{ height: `${ROW_PX}px` }}
            onClick={() => onSelect(item)}
          >
            {children(item)}
          </div>
        ))}
      </div>
    </div>
  );
}
