uniform sampler2D sampled_point;  // with its depth in w, or 0 where no model is
