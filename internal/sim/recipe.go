package sim

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/noderoll/noderoll/internal/fleet"
)

// recipe is one way in which a group launches an instance today.
type recipe struct {
	fleet.Launch
	image Image
}

func (c *Cloud) recipes(g *Group) ([]recipe, error) {
	if g.Configuration != "" {
		return []recipe{{fleet.Launch{Configuration: g.Configuration}, c.configurations[g.Configuration]}}, nil
	}
	overrides := g.Overrides
	if len(overrides) == 0 {
		overrides = []Override{{}}
	}
	recipes := make([]recipe, len(overrides))
	for i, o := range overrides {
		if o.Template == "" {
			o.Template, o.Version = g.Template, g.Version
		}
		var err error
		if recipes[i], err = c.recipe(o); err != nil {
			return nil, err
		}
	}
	return recipes, nil
}

func (c *Cloud) recipe(o Override) (recipe, error) {
	t, err := c.template(o.Template)
	if err != nil {
		return recipe{}, err
	}
	number, exists := t.Number(o.Version)
	if !exists {
		return recipe{}, fmt.Errorf("launch template %s has no version %s", t.Name, o.Version)
	}
	image := c.today(t.Versions[number])
	if o.Image != "" {
		image = Image{ID: o.Image}
	}
	return recipe{fleet.Launch{
		InstanceType: o.Type, TemplateID: t.ID, TemplateName: t.Name, Version: number,
		Alias: aliases[o.Version],
		Image: image.ID, ImageFloats: image.Parameter != "" || o.Image != "",
	}, image}, nil
}

// current reports whether the group could launch the same thing today.
func current(recipes []recipe, has fleet.Launch) bool {
	return slices.ContainsFunc(recipes, func(r recipe) bool {
		return r.Configuration == has.Configuration && r.TemplateID == has.TemplateID && r.Version == has.Version &&
			cmp.Or(r.Image, has.Image) == has.Image && cmp.Or(r.InstanceType, has.InstanceType) == has.InstanceType
	})
}
