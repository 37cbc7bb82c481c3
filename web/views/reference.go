package views

import (
	"net/http"
	"strings"
)

// ReferencePath is the page that describes the REST API.
const ReferencePath = "/api/reference"

const referenceScript = "reference.js"

// ReferenceFrame surrounds the API reference.
func ReferenceFrame() Frame {
	return Frame{Title: "API reference", Section: ReferencePath, Assets: []string{"reference.css", referenceScript}}
}

func chapterID(name string) string { return "about-" + strings.ToLower(name) }

func objectID(name string) string { return "object-" + name }

func methodTone(method string) tone {
	if method == http.MethodGet {
		return active
	}
	return warn
}

func answerTone(status string) tone {
	if strings.HasPrefix(status, "2") {
		return good
	}
	return bad
}
