// Package export sends the audit log and the patch report as files, alike for the
// dashboard and the API.
package export

import (
	"io"
	"iter"
	"net/http"
	"time"

	"github.com/noderoll/noderoll/internal/audit"
)

// slowestReader is how long a client may take over one batch.
const slowestReader = time.Minute

const csvType = "text/csv; charset=utf-8"

// Format is a kind of file that holds the audit log.
type Format struct {
	// Extension begins with its dot.
	Extension string
	mediaType string
	open      func(io.Writer) eventFile
}

// CSV is for spreadsheets.
func CSV() Format { return Format{".csv", csvType, newEventSheet} }

// JSONLines has the exact text, and the hashes.
func JSONLines() Format { return Format{".jsonl", "application/x-ndjson", newEventLines} }

// Formats are CSV and JSON Lines.
func Formats() []Format { return []Format{CSV(), JSONLines()} }

// Events sends the audit log. It returns an error only if it has written nothing. A later one
// goes to failed, and the connection is broken off, so that no client takes the file for whole.
func Events(w http.ResponseWriter, format Format, batches iter.Seq2[[]audit.Entry, error], failed func(error)) error {
	var file eventFile
	for entries, err := range batches {
		if file == nil && err != nil {
			return err
		}
		control := patiently(w)
		if file == nil {
			attach(w, "noderoll-audit"+format.Extension, format.mediaType)
			file = format.open(w)
		}
		if err != nil {
			failed(err)
			_, _ = file.markIncomplete(), control.Flush()
			panic(http.ErrAbortHandler)
		}
		if file.write(entries) != nil {
			panic(http.ErrAbortHandler)
		}
	}
	return nil
}

func patiently(w http.ResponseWriter) *http.ResponseController {
	control := http.NewResponseController(w)
	_ = control.SetWriteDeadline(time.Now().Add(slowestReader))
	return control
}

func attach(w http.ResponseWriter, name, mediaType string) {
	w.Header().Set("Content-Type", mediaType)
	w.Header().Set("Content-Disposition", `attachment; filename="`+name+`"`)
}
