// Package contract states what the product relies on of AWS and of Kubernetes, as
// suites that tests run twice: against the model, and against the real adapters.
// Scenarios and simulations use the model alone, so they prove something only as
// far as the two agree.
//
// Cluster's second run has a real control plane behind it. Cloud's has the real
// SDK and wire format, but the model behind those: it cannot show that AWS agrees.
package contract
