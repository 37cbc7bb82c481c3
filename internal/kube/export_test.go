package kube

// AnswerLasts is how long a read goes on the API server's last answer.
const AnswerLasts = answerLasts

// AgeAnswer makes that answer as old as it may get.
func (c *Cluster) AgeAnswer() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.session != nil {
		alive := &c.session.api.alive
		alive.mu.Lock()
		defer alive.mu.Unlock()
		alive.at = alive.at.Add(-answerLasts)
	}
}
