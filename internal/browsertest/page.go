package browsertest

import (
	"context"
	"fmt"
	"time"

	"github.com/chromedp/chromedp"
)

// Wait waits until a CSS selector matches an element that is shown.
func (b *Browser) Wait(selector string) {
	b.t.Helper()
	b.poll(selector, shown(selector)+` ? "" : null`)
}

// WaitText waits until a shown element that matches the selector contains the text.
func (b *Browser) WaitText(selector, text string) {
	b.t.Helper()
	b.poll(fmt.Sprintf("%q in %s", text, selector),
		fmt.Sprintf(`%s.some(e => e.innerText.includes(%q)) ? "" : null`, allShown(selector), text))
}

// WaitUntil waits until a JavaScript expression is true.
func (b *Browser) WaitUntil(expression string) {
	b.t.Helper()
	b.poll(expression, `(`+expression+`) ? "" : null`)
}

// Text returns the text of the first shown match.
func (b *Browser) Text(selector string) string {
	b.t.Helper()
	return b.poll(selector, shown(selector)+`?.innerText ?? null`)
}

// Count returns how many elements match now, shown or not.
func (b *Browser) Count(selector string) int {
	b.t.Helper()
	return Eval[int](b, fmt.Sprintf(`document.querySelectorAll(%q).length`, selector))
}

// Click clicks the first shown match once it is enabled and nothing covers it.
// Finding and clicking are one step, so a live update cannot come between them.
func (b *Browser) Click(selector string) {
	b.t.Helper()
	b.poll("a clickable "+selector, `(e => {
		if (!e || e.matches(":disabled, [aria-disabled=true]")) return null;
		e.scrollIntoView({block: "nearest"});
		const box = e.getClientRects()[0];
		if (!e.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2))) return null;
		e.focus();
		e.click();
		return "";
	})(`+shown(selector)+`)`)
}

// Type clicks a field and presses the keys.
func (b *Browser) Type(selector, keys string) {
	b.t.Helper()
	b.Click(selector)
	b.Do(chromedp.KeyEvent(keys))
}

func allShown(selector string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].filter(e => e.checkVisibility())`, selector)
}

func shown(selector string) string { return allShown(selector) + "[0]" }

// poll evaluates an expression in a loaded page until it is a string. It asks
// from outside the page, and overlooks errors, so as to outlast navigations.
func (b *Browser) poll(what, expression string) string {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	ask := chromedp.Evaluate[[]*string](`[document.readyState === "complete" ? (` + expression + `) : null]`)
	var lastErr error
	for tick := time.Tick(50 * time.Millisecond); ctx.Err() == nil; <-tick {
		answer, err := chromedp.Run(ctx, ask)
		if err == nil && answer[0] != nil {
			return *answer[0]
		}
		if ctx.Err() == nil {
			lastErr = err
		}
	}
	b.t.Fatalf("waited %s for %s (last error: %v); the page is\n%s", patience, what, lastErr,
		Eval[string](b, `location.href + "\n" + document.body.innerText`))
	return ""
}
