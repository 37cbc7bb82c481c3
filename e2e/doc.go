// Package e2e holds the end-to-end tests: the real noderoll program rolls the
// lab's cluster, driven through a browser or the REST API, while a referee watches.
package e2e
