// Package sim models Auto Scaling groups (Cloud) and a Kubernetes cluster on
// top of them (World), on a virtual clock. It shares only fleet's types with the
// product and has its own scheduler, so it can contradict the product.
//
//	w := sim.New(sim.Options{})
//	w.AddGroup(sim.Group{Name: "workers", Desired: 2}) // nodes workers-1 and workers-2
//	w.Deployment("shop/cart", 3, sim.Pods{CPU: 500})
//	w.Budget("shop/cart", sim.Budget{MinAvailable: 2})
//	w.Publish("workers", sim.Image{}) // version 2
//	...                               // the product reads and writes
//	w.Advance(time.Minute)
//	harms := w.Harms()
//
// Methods that take a context are the product's: they are subject to faults, and
// the writes are logged. Groups and controllers react to those a moment later.
// The other methods are the scenario's. They set the scene or act as someone
// else, take effect at once, and panic on a name that does not exist. Where they
// take a node, its instance id will do too.
//
// Where AWS does not say what happens, the model picks the outcome that punishes
// a careless caller, and Switches offers the other outcomes. It uses no
// randomness and is safe for concurrent use.
package sim
