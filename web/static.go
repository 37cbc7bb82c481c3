package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"net/http"
	"time"

	"github.com/go-chi/chi/v5"
)

//go:embed static/*.css static/*.js static/*.svg
var static embed.FS

func serveStatic(w http.ResponseWriter, r *http.Request) error {
	name := chi.URLParam(r, "file")
	content, err := static.ReadFile("static/" + name)
	if err != nil {
		return errNoPage
	}
	// An embedded file has no date, and an upgrade must not meet old scripts.
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("ETag", fmt.Sprintf(`"%x"`, sha256.Sum256(content)))
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	return nil
}
