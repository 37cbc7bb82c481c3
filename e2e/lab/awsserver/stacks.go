package awsserver

import "slices"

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

type summariesResult struct {
	Stacks    []stackXML `xml:"StackSummaries>member"`
	NextToken string     `xml:",omitempty"`
}

// listStacks is denied if any stack is.
func (s *Server) listStacks(q query) (summariesResult, error) {
	var stacks []stackXML
	for _, g := range s.cloud.Describe() {
		if g.StackDenied {
			return summariesResult{}, deny()
		}
		stack := stackXML{g.StackID(), g.Stack, g.StackStatus}
		if slices.Contains(q.list("StackStatusFilter.member"), g.StackStatus) && !slices.Contains(stacks, stack) {
			stacks = append(stacks, stack)
		}
	}
	stacks, next, err := page(stacks, q, paging{"", "NextToken", 100, 100})
	return summariesResult{stacks, next}, err
}
