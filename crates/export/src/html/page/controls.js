// A row of controls for each kind of parameter.

/**
 * @typedef {object} Control
 * @property {HTMLElement} row
 * @property {(value: number[]) => void} display Shows a value without reporting it.
 */
/** @typedef {(parameter: Parameter, report: (value: number[]) => void) => Control} ControlMaker */

/**
 * Children that are strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/** @type {(name: string) => string} `wave_speed` is shown as "Wave speed". */
const caption = (name) =>
  name.replace(/(?<=[^_])_(?=[^_])/g, ' ').replace(/^[a-z]/, (first) => first.toUpperCase());

/** @type {(name: string, ...children: Node[]) => HTMLElement} */
const row = (name, ...children) =>
  element(
    'div',
    { className: 'row', role: 'group', ariaLabel: caption(name) },
    element('span', { title: name }, caption(name)),
    ...children,
  );

/** @type {(label: string, report: (number: number) => void) => {input: HTMLInputElement, display: (number: number) => void}} */
function numberField(label, report) {
  const input = element('input', { type: 'number', step: 'any', ariaLabel: label });
  let [last, isReporting] = [0, false];
  /** @param {number} number */
  const display = (number) => {
    last = number;
    // What is being typed, such as "1.", must not be tidied.
    if (!isReporting) input.value = String(+number.toPrecision(Math.abs(number) < 1000 ? 4 : 7));
  };
  input.oninput = () => {
    isReporting = true;
    if (Number.isFinite(Math.fround(input.valueAsNumber))) report(input.valueAsNumber);
    isReporting = false;
  };
  input.onblur = () => display(last);
  return { input, display };
}

/** @type {ControlMaker} */
function sliderControl({ name, range, default: [own] }, report) {
  const reach = 10 ** Math.ceil(Math.log10(Math.abs(own) * 1.5 || 1));
  const [low, high] = [...(range ?? [own < 0 ? -reach : 0, reach])].sort((a, b) => a - b);
  const step = 10 ** Math.floor(Math.log10((high - low || 1) / 100));
  const field = numberField(caption(name), (number) => report([number]));
  const slider = element('input', {
    type: 'range',
    min: `${low}`,
    max: `${high}`,
    step: `${step}`,
    ariaLabel: caption(name),
  });
  slider.oninput = () => report([slider.valueAsNumber]);
  return {
    row: row(name, field.input, slider),
    display([number]) {
      field.display(number);
      slider.valueAsNumber = number;
      slider.style.setProperty('--share', `${(slider.valueAsNumber - low) / (high - low || 1)}`);
    },
  };
}

/** @type {(name: string, labels: string[], report: (value: number[]) => void) => Control} */
function fieldsInLine(name, labels, report) {
  let shown = labels.map(() => 0);
  const fields = labels.map((label, at) =>
    numberField(`${caption(name)} ${label}`, (number) => report(shown.with(at, number))),
  );
  const parts = fields.map(({ input }, at) => element('label', {}, labels[at], input));
  return {
    row: element('div', { className: labels.length === 4 ? 'parts four' : 'parts' }, ...parts),
    display: (value) => (shown = value).forEach((number, at) => fields[at].display(number)),
  };
}

/** @type {ControlMaker} */
function vectorControl({ name, default: own }, report) {
  const fields = fieldsInLine(name, [...'XYZW'].slice(0, own.length), report);
  return { row: row(name, fields.row), display: fields.display };
}

/** @type {ControlMaker} */
function switchControl({ name }, report) {
  const box = element('input', {
    type: 'checkbox',
    ariaLabel: caption(name),
    oninput: () => report([+box.checked]),
  });
  return { row: element('label', {}, row(name, box)), display: ([number]) => (box.checked = number !== 0) };
}

/** @type {(linear: number) => number} */
const encodeSrgb = (linear) => (linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055);
/** @type {(encoded: number) => number} */
const decodeSrgb = (encoded) => (encoded <= 0.04045 ? encoded / 12.92 : ((encoded + 0.055) / 1.055) ** 2.4);

/** @type {ControlMaker} The picker shows sRGB, and the value is linear. */
function colorControl({ name, default: own }, report) {
  let [tint, intensity, alpha] = [[0, 0, 0], 1, 1];
  const value = () => [...tint.map((part) => part * intensity), alpha];
  const picker = element('input', { type: 'color', ariaLabel: caption(name) });
  picker.oninput = () => {
    tint = [1, 3, 5].map((at) => decodeSrgb(parseInt(picker.value.slice(at, at + 2), 16) / 255));
    report(value());
  };
  const fields = fieldsInLine(name, ['Intensity', 'Alpha'], (numbers) => {
    [intensity, alpha] = numbers;
    report(value());
  });
  const more = element('button', {
    title: 'Intensity and alpha',
    ariaLabel: `${caption(name)} intensity and alpha`,
  });
  /** @param {boolean} isOpen */
  const open = (isOpen) => ([more.ariaExpanded, fields.row.hidden] = [`${isOpen}`, !isOpen]);
  more.onclick = () => open(more.ariaExpanded === 'false');
  open(Math.max(...own) > 1 || own[3] !== 1);
  return {
    row: row(name, element('div', { className: 'color' }, more, picker), fields.row),
    display(color) {
      // Many tints and intensities make one colour, so those that were chosen are kept.
      if (`${color}` !== `${value()}`) {
        [intensity, alpha] = [Math.max(1, ...color.slice(0, 3)), color[3]];
        tint = color.slice(0, 3).map((part) => part / intensity);
      }
      const bytes = tint.map((part) => Math.round(255 * encodeSrgb(Math.max(part, 0))));
      picker.value = `#${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
      fields.display([intensity, alpha]);
    },
  };
}

/** @type {ControlMaker} */
export function valueControl(parameter, report) {
  /** @type {Record<string, ControlMaker>} */
  const makers = { float: sliderControl, bool: switchControl, color: colorControl };
  return (makers[parameter.type] ?? vectorControl)(parameter, report);
}

/**
 * @param {string} name
 * @param {string | undefined} ownFile The name of the image that the page came with.
 * @param {(file: File) => Promise<void>} use Fails with a reason if the file will not do.
 */
export function imageControl(name, ownFile, use) {
  const chooser = element('input', { type: 'file', accept: 'image/*', hidden: true });
  const button = element('button', {
    className: 'file',
    title: 'Choose an image',
    onclick: () => chooser.click(),
  });
  const fault = element('p', { className: 'fault', role: 'alert' });
  const display = (file = ownFile) => ([button.textContent, fault.textContent] = [file ?? 'Choose…', '']);
  chooser.onchange = () => {
    const file = chooser.files?.[0];
    chooser.value = '';
    if (!file) return;
    use(file).then(
      () => display(file.name),
      (error) => (fault.textContent = error.message),
    );
  };
  display();
  return { row: row(name, button, chooser, fault), reset: () => display() };
}
