package sim

import (
	"cmp"
	"fmt"
	"maps"
	"strconv"
	"time"
)

// How a group can spell a template version, besides a number.
const (
	Latest  = "$Latest"
	Default = "$Default"
	// NoVersion leaves the version out, which AWS takes for Default.
	NoVersion = "none"
)

var aliases = map[string]string{Latest: Latest, Default: Default, NoVersion: Default}

// StartupTaint is the NoSchedule taint of Image.TaintedFor.
const StartupTaint = "node.cilium.io/agent-not-ready"

// Image is a machine image and its flaws. The zero Image is a new, sound one.
type Image struct {
	ID string
	// Parameter makes it a resolve:ssm: reference to what SetParameter stored.
	Parameter string

	NeverJoins bool
	// TaintedFor is how long its nodes carry StartupTaint.
	TaintedFor time.Duration
	// BreaksPods and BreaksDaemonSets keep such pods from getting ready on it.
	BreaksPods       bool
	BreaksDaemonSets bool
	// FailsHealthChecks keeps it from getting healthy in any load balancer.
	FailsHealthChecks bool
}

// Template is a launch template.
type Template struct {
	ID, Name string
	Default  int64
	Versions map[int64]Image
	Settings map[int64]Settings
	issued   int64
}

// Number resolves a version as a group spells it, and reports whether it exists.
func (t *Template) Number(version string) (int64, bool) {
	switch version {
	case Latest:
		var latest int64
		for number := range t.Versions {
			latest = max(latest, number)
		}
		return latest, true
	case Default, NoVersion:
		return t.Default, true
	}
	number, _ := strconv.ParseInt(version, 10, 64)
	_, exists := t.Versions[number]
	return number, exists
}

// Publish adds a version to a template, which it creates if need be, and
// returns its number. The default version stays, and so do the settings.
func (c *Cloud) Publish(template string, image Image) int64 {
	defer c.edit()()
	return c.publish(template, image)
}

func (c *Cloud) publish(name string, image Image) int64 {
	t, err := c.template(name)
	if err != nil {
		t = &Template{ID: c.id("lt", name, len(c.templates)+1), Name: name, Default: 1, Versions: map[int64]Image{}, Settings: map[int64]Settings{}}
		c.templates = append(c.templates, t)
	}
	settings := UsualSettings()
	if latest, _ := t.Number(Latest); latest > 0 {
		settings = t.Settings[latest]
	}
	t.issued++
	t.Settings[t.issued] = settings
	t.Versions[t.issued] = c.named(image, name, int(t.issued))
	return t.issued
}

func (c *Cloud) named(image Image, owner string, serial int) Image {
	id := fmt.Sprintf("ami-%s-%d", owner, serial)
	if c.lifelike {
		id = c.id("ami", "image "+owner, serial)
	}
	image.ID = cmp.Or(image.ID, id)
	c.nameImage(image.ID, owner, serial)
	return image
}

// Revert deletes a template's latest version, so that $Latest moves back.
func (c *Cloud) Revert(template string) {
	defer c.edit()()
	t := must(c.template(template))
	latest, _ := t.Number(Latest)
	if latest == t.Default {
		panic("sim: the default version of " + template + " cannot be deleted")
	}
	delete(t.Versions, latest)
}

// SetDefault moves a template's $Default.
func (c *Cloud) SetDefault(template string, version int64) {
	defer c.edit()()
	t := must(c.template(template))
	if _, exists := t.Versions[version]; !exists {
		panic(fmt.Sprintf("sim: %s has no version %d", template, version))
	}
	t.Default = version
}

// SetParameter points an SSM parameter at an image, which needs an ID.
func (c *Cloud) SetParameter(name string, image Image) {
	defer c.edit()()
	c.parameters[name] = image
	if image.ID != "" {
		c.nameImage(image.ID, "public", len(c.imageNames)+1)
	}
}

// DeleteConfiguration deletes one. Its instances no longer name it.
func (c *Cloud) DeleteConfiguration(name string) {
	defer c.edit()()
	delete(c.configurations, name)
}

// Template finds a template by id or name. Its images have their parameters
// resolved: ID is today's image.
func (c *Cloud) Template(idOrName string) (Template, bool) {
	defer c.lock()()
	t, err := c.template(idOrName)
	if err != nil {
		return Template{}, false
	}
	found := *t
	found.Versions, found.Settings = map[int64]Image{}, maps.Clone(t.Settings)
	for number, image := range t.Versions {
		found.Versions[number] = c.today(image)
	}
	return found, true
}

// TemplateNames lists every template.
func (c *Cloud) TemplateNames() []string {
	defer c.lock()()
	var names []string
	for _, t := range c.templates {
		names = append(names, t.Name)
	}
	return names
}

func (c *Cloud) template(idOrName string) (*Template, error) {
	for _, t := range c.templates {
		if t.Name == idOrName || t.ID == idOrName {
			return t, nil
		}
	}
	return nil, fmt.Errorf("launch template %s does not exist", idOrName)
}

func (c *Cloud) today(image Image) Image {
	if image.Parameter == "" {
		return image
	}
	resolved := c.parameters[image.Parameter]
	resolved.Parameter = image.Parameter
	return resolved
}
