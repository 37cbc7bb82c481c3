// Package views draws the dashboard's pages from what it is given. It fetches
// nothing and reads no clock, so a page and its live updates are the same code.
package views
