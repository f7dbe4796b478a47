for (const group of document.querySelectorAll('.definition')) {
  const [button, details, code] = group.querySelectorAll('button, details, pre');
  button.addEventListener('click', async () => {
    try {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = 'Copied';
    } catch {
      // Browsers deny clipboard access to pages on plain HTTP.
      details.open = true;
      getSelection().selectAllChildren(code);
      button.textContent = 'Selected: press Ctrl+C';
    }
  });
}

// On a narrow screen a picture scrolls sideways, and its left edge may be blank. So start at a marked state, or at the first.
for (const figure of document.querySelectorAll('figure')) {
  const { x, width } = (figure.querySelector('.current') ?? figure.querySelector('.start')).getBoundingClientRect();
  figure.scrollLeft += x + width / 2 - figure.getBoundingClientRect().x - figure.clientWidth / 2;
}
