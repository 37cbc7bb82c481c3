package browsertest

import (
	"context"
	"os"
	"path/filepath"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// Resize sets the size of the viewport.
func (b *Browser) Resize(width, height int64) {
	b.t.Helper()
	b.Do(chromedp.EmulateViewport(width, height))
}

// Desktop gives the viewport the size that it starts with.
func (b *Browser) Desktop() {
	b.t.Helper()
	b.Resize(desktopWidth, desktopHeight)
}

// Phone makes the viewport a phone's touch screen.
func (b *Browser) Phone() {
	b.t.Helper()
	b.Do(chromedp.EmulateViewport(390, 844, chromedp.EmulateTouch))
}

// Prefer sets the system's colour scheme, "light" or "dark".
func (b *Browser) Prefer(scheme string) {
	b.t.Helper()
	b.Do(chromedp.Func(func(ctx context.Context, t *chromedp.Target) error {
		features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
		_, err := cdp.Call(ctx, t, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
		return err
	}))
}

// EachLook calls visit at both widths in both themes, with a name such as "phone-dark".
// It ends on a light desktop.
func (b *Browser) EachLook(visit func(look string)) {
	b.t.Helper()
	for _, screen := range []struct {
		name string
		use  func()
	}{{"phone", b.Phone}, {"desktop", b.Desktop}} {
		screen.use()
		for _, scheme := range []string{"dark", "light"} {
			b.Prefer(scheme)
			visit(screen.name + "-" + scheme)
		}
	}
}

// Screenshot writes the viewport to a PNG file.
func (b *Browser) Screenshot(path string) {
	b.t.Helper()
	b.save(path, run(b, chromedp.CaptureScreenshot()))
}

// ScreenshotPage writes all of the page to a PNG file, or the viewport while a dialog
// or a menu lies over it.
func (b *Browser) ScreenshotPage(path string) {
	b.t.Helper()
	if b.Count(":modal, :popover-open") > 0 {
		b.Screenshot(path)
		return
	}
	b.save(path, run(b, chromedp.FullScreenshot(100)))
}

func (b *Browser) save(path string, image []byte) {
	b.t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		b.t.Fatal(err)
	}
	if err := os.WriteFile(path, image, 0o644); err != nil {
		b.t.Fatal(err)
	}
}
