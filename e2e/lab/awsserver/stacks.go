package awsserver

type stacksResult struct {
	Stacks []stackXML `xml:"Stacks>member"`
}

type stackXML struct {
	ID                     string `xml:"StackId"`
	StackName, StackStatus string
}

func (s *Server) describeStacks(q query) (stacksResult, error) {
	id := q.Get("StackName")
	for _, g := range s.cloud.Describe() {
		switch {
		case g.Stack == "" || g.StackID() != id:
		case g.StackDenied:
			return stacksResult{}, deny()
		default:
			return stacksResult{[]stackXML{{id, g.Stack, g.StackStatus}}}, nil
		}
	}
	return stacksResult{}, refuse("ValidationError", "Stack with id %s does not exist", id)
}
