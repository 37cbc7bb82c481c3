package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"net/http"
	"regexp"
	"time"

	"github.com/go-chi/chi/v5"
)

//go:embed static/*.css static/*.js static/*.svg static/*.woff2 static/*.txt
var static embed.FS

// versioned matches the name of a file from elsewhere, which changes with its content.
var versioned = regexp.MustCompile(`-\d+\.\d+\.\d+\.`)

func serveStatic(w http.ResponseWriter, r *http.Request) error {
	name := chi.URLParam(r, "file")
	content, err := static.ReadFile("static/" + name)
	if err != nil {
		return errNoPage
	}
	// An embedded file has no date, and an upgrade must not meet old scripts.
	w.Header().Set("Cache-Control", "no-cache")
	if versioned.MatchString(name) {
		w.Header().Set("Cache-Control", "max-age=31536000, immutable")
	}
	w.Header().Set("ETag", fmt.Sprintf(`"%x"`, sha256.Sum256(content)))
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	return nil
}
