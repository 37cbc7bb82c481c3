package browsertest

import (
	"flag"
	"os"
	"path/filepath"

	"github.com/chromedp/chromedp"
)

var gallery = flag.String("gallery", "", "the folder in which Inspect keeps a screenshot of each look")

// Inspect checks the page as it stands on a light desktop and a dark phone. With -gallery
// it checks all four looks, and keeps a picture of each under that name.
func (b *Browser) Inspect(name string) {
	b.t.Helper()
	b.EachLook(func(look string) {
		if *gallery != "" {
			b.ScreenshotPage(filepath.Join(*gallery, name+"-"+look+".png"))
		}
		// axe-core is slow, and these two looks have each layout and each theme.
		if *gallery != "" || look == "phone-dark" || look == "desktop-light" {
			for _, fault := range append(b.Overflow(), b.Violations()...) {
				b.t.Errorf("%s, %s: %s", name, look, fault)
			}
		}
	})
}

// Violations lists what axe-core finds serious or critical in the page.
func (b *Browser) Violations() []string {
	b.t.Helper()
	if !Eval[bool](b, `"axe" in window`) {
		Eval[bool](b, b.axeSource()+"\n;true")
	}
	return run(b, chromedp.Evaluate[[]string](`axe.run({resultTypes: ["violations"], preload: false}).then(({violations}) =>
		violations.filter(v => ["serious", "critical"].includes(v.impact)).flatMap(v =>
			v.nodes.slice(0, 3).map(n => v.id + " at " + n.html.slice(0, 200) + ": " + n.failureSummary)))`, chromedp.EvalAwaitPromise))
}

// axeSource looks upwards, since a test runs in the folder of its package.
func (b *Browser) axeSource() string {
	b.t.Helper()
	folder, err := os.Getwd()
	for ; err == nil && folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if source, err := os.ReadFile(filepath.Join(folder, ".cache", "axe-core", "axe.min.js")); err == nil {
			return string(source)
		}
	}
	b.t.Fatal("axe-core is missing; run .ci/install axe-core")
	return ""
}

// Overflow names what makes the page or its dialog scroll sideways.
func (b *Browser) Overflow() []string {
	b.t.Helper()
	return Eval[[]string](b, `[document.documentElement, ...document.querySelectorAll(":modal")].filter(e => e.scrollWidth > e.clientWidth).map(e => {
		const edge = e.getBoundingClientRect().left + e.clientWidth;
		const culprit = [...e.querySelectorAll("*")].findLast(part => part.getBoundingClientRect().right > edge + 1);
		return e.scrollWidth + " pixels do not fit in " + e.clientWidth + ": " + (culprit?.outerHTML.slice(0, 200) ?? "some text");
	})`)
}
