-- A number by way of its text, which a host's locale must not change.
return function(number)
  return tonumber(("%.3f"):format(number)) + tonumber(tostring(0.25))
end
