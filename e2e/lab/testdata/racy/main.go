// Command racy has a data race.
package main

import "time"

var shared int

func main() {
	for range 10 {
		go func() { shared++ }()
		time.Sleep(time.Millisecond)
	}
}
