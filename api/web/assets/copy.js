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
