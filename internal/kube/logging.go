package kube

import (
	"log/slog"

	"github.com/go-logr/logr/funcr"
	"k8s.io/klog/v2"
)

// Parts of client-go log through klog's global logger, which writes to stderr
// and cannot be replaced safely once anything uses it.
func init() { klog.SetLogger(quietLogger(slog.Default)) }

// quietLogger logs client-go's messages at debug level. The failures that matter
// reach the user through Read.
func quietLogger(log func() *slog.Logger) klog.Logger {
	return funcr.New(func(_, detail string) { log().Debug("client-go", "detail", detail) }, funcr.Options{})
}
