package referee

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"time"

	"github.com/noderoll/noderoll/e2e/lab"
)

// Verb is what a call asks for. Calls to AWS have the name of their action.
type Verb string

// The verbs that the referee tells apart.
const (
	Mark         Verb = "mark"
	Evict        Verb = "evict"
	Delete       Verb = "delete"
	EnterStandby Verb = "EnterStandby"
	ExitStandby  Verb = "ExitStandby"
	Terminate    Verb = "TerminateInstanceInAutoScalingGroup"
	SetDesired   Verb = "SetDesiredCapacity"
	PutWarmPool  Verb = "PutWarmPool"
)

// Call is one of noderoll's writes.
type Call struct {
	lab.Route
	At   time.Time
	Verb Verb
	// Subject is a node, a pod's namespace/name, an instance id or a group.
	Subject string
	// Status is the answer's, or 0 if there was none.
	Status int
	// Cordons is set if it made its node unschedulable.
	Cordons bool

	// instance, group and workload are those that it bears on, if any. The instance
	// is a newcomer if it was launched after the referee's start.
	instance, group, workload string
	newcomer                  bool
	// inFlight counts each group's nodes in flight after it.
	inFlight map[string]int
}

// Granted reports whether the call took effect.
func (c Call) Granted() bool { return c.Status/100 == 2 }

func (c Call) String() string { return string(c.Verb) + " " + c.Subject }

var (
	nodePath = regexp.MustCompile(`^/api/v1/nodes/([^/]+)$`)
	podPath  = regexp.MustCompile(`^/api/v1/namespaces/([^/]+)/pods/([^/]+)(/eviction)?$`)
	awsRead  = regexp.MustCompile(`^(|Describe.*|Get.*|AssumeRole)$`)
)

// parse reports false for a read.
func parse(via lab.Route, r *http.Request) (Call, bool) {
	c := Call{Route: via, At: time.Now()}
	if via.ToAWS {
		c.Verb = Verb(r.FormValue("Action"))
		c.Subject = cmp.Or(r.FormValue("InstanceId"), r.FormValue("InstanceIds.member.1"), r.FormValue("AutoScalingGroupName"))
		return c, !awsRead.MatchString(string(c.Verb))
	}
	switch node, pod := nodePath.FindStringSubmatch(r.URL.Path), podPath.FindStringSubmatch(r.URL.Path); {
	case node != nil && r.Method == http.MethodPatch:
		c.Verb, c.Subject = Mark, node[1]
	case pod != nil && pod[3] != "":
		c.Verb, c.Subject = Evict, pod[1]+"/"+pod[2]
	case pod != nil && r.Method == http.MethodDelete:
		c.Verb, c.Subject = Delete, pod[1]+"/"+pod[2]
	default:
		c.Verb, c.Subject = Verb(strings.ToLower(r.Method)), r.URL.Path
	}
	return c, r.Method != http.MethodGet
}

func (r *Referee) filter(ctx context.Context) lab.Filter {
	return func(via lab.Route, next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
			call, writes := parse(via, request)
			if isNote(via, request) {
				r.countNote()
				writes = false
			}
			if !writes || ctx.Err() != nil {
				next.ServeHTTP(w, request)
				return
			}
			// The referee needs the outcome even if the caller has died meanwhile.
			answer := httptest.NewRecorder()
			r.pass(ctx, call, func() int {
				next.ServeHTTP(answer, request.WithContext(ctx))
				return answer.Code
			})
			maps.Copy(w.Header(), answer.Header())
			w.WriteHeader(answer.Code)
			_, _ = answer.Body.WriteTo(w) // A caller that has gone needs no answer.
		})
	}
}

// pass lets a write through, and judges it by how things stood just before.
func (r *Referee) pass(ctx context.Context, call Call, send func() (status int)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	// It counts as tried also if send panics, which is how a server hangs up.
	defer func() { r.calls = append(r.calls, call) }()
	before, err := r.look(ctx)
	r.locate(&call, before)
	if call.Status = send(); !call.Granted() {
		return
	}
	if err == nil {
		err = r.judge(ctx, &call, before)
	}
	r.blind = errors.Join(r.blind, err)
}

func (r *Referee) locate(c *Call, s *scene) {
	switch c.Verb {
	case Mark:
		c.instance = instanceOf(s.node(c.Subject))
	case Evict, Delete:
		if pod := s.pod(c.Subject); pod != nil {
			c.instance, c.workload = instanceOf(s.node(pod.Spec.NodeName)), workloadOf(pod)
		}
	case EnterStandby, ExitStandby, Terminate:
		c.instance = c.Subject
	default:
		c.group = c.Subject
	}
	if instance := s.instance(c.instance); instance != nil {
		c.group, c.newcomer = instance.Group, r.start.instance(c.instance) == nil
	}
}
